"""An input with its warehouse, on which commands are timed beside their peer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from benchmarks.checkouts import OURS, Checkout
from benchmarks.measure import CommandError, Usage, apart, total
from benchmarks.rows import print_row
from ingest.simulation.scales import Scale
from warehouse.connection import fetch_value, reading
from warehouse.paths import using_database

Arguments = Sequence[object]


@dataclass
class Subject:
    name: str
    directory: Path
    # The commands that load it. A simulated one has a scale instead.
    loads: dict[str, Arguments] = field(default_factory=dict)
    scale: Scale | None = None
    seed: int = 0
    against: Checkout | None = None
    # A tenth of this one. Its figures are the peer, in place of another checkout's.
    smaller: "Subject | None" = None
    ours: dict[str, Usage] = field(default_factory=dict)
    theirs: dict[str, Usage] = field(default_factory=dict)

    @property
    def database(self) -> Path:
        return self.directory / "ours" / "bench.duckdb"

    @property
    def peer_database(self) -> Path:
        return self.directory / "theirs" / "bench.duckdb"

    @cached_property
    def archive_options(self) -> Arguments:
        """Writes the simulated distribution's files, on first use."""
        files = self.directory / "files"
        written = apart("ingest.simulation.write:write_distribution", files, self.scale, self.seed)
        releases = ("--releases", ",".join(written.releases))
        return ("--mirror", files / "archive", *releases, "--components", "main,universe")

    def time(self, step: str, *arguments: object, repeats: int = 1, is_apart: bool = False) -> None:
        """Runs a command and prints its row. One that `is_apart` gets an empty warehouse.

        An argument may be a function of the warehouse's path.
        """
        own, peers = self.database, self.peer_database
        if is_apart:
            own, peers = (Path(mkdtemp(dir=self.directory), own.name) for _ in range(2))
        self.ours[step] = min(OURS.run(own, *arguments) for _ in range(repeats))
        if self.against:
            # An older version may lack the command.
            with suppress(CommandError):
                runs = (self.against.run(peers, *arguments) for _ in range(repeats))
                self.theirs[step] = min(runs)
        self.show(step)

    def add_up(self, step: str, parts: Sequence[str]) -> None:
        for usages in (self.ours, self.theirs):
            if all(part in usages for part in parts):
                usages[step] = total(usages[part] for part in parts)
        self.show(step)

    def show(self, step: str) -> None:
        ours = self.ours[step]
        if self.smaller and (tenth := self.smaller.ours.get(step)):
            growth = f"{ours.seconds / tenth.seconds:.1f} times the time"
            print_row(self.name, step, ours, self.smaller.name, tenth, growth)
        elif self.against:
            remark = "" if step in self.theirs else "the peer lacks it, or failed"
            print_row(self.name, step, ours, self.against.name, self.theirs.get(step), remark)
        else:
            print_row(self.name, step, ours)

    def value(self, query: str) -> Any:
        with using_database(self.database), reading() as connection:
            return fetch_value(connection, query)
