"""Lands rows in `raw`: one transaction for a command, one `Load` for what it replaces."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from ingest.losses import count_rows, describe_rows, refuse_loss, refuse_short_fetch
from warehouse.connection import Connection, fetch_value, table_names, writing
from warehouse.errors import UserError
from warehouse.paths import database_path
from warehouse.terminal import note

# Bounds the memory that rows take while they wait as Python objects.
_BATCH_ROWS = 100_000


@dataclass(frozen=True)
class Origin:
    """Where a load comes from."""

    source: str
    location: str
    distribution: str | None = None
    calendar: str | None = None
    is_simulated: bool = False
    covers_all: bool | None = None


class Stamp(NamedTuple):
    """What `raw.files` keeps of a file's content."""

    size_bytes: int
    sha256: str


def stamp_of(content: bytes) -> Stamp:
    return Stamp(len(content), hashlib.sha256(content).hexdigest())


class Load:
    """The rows that are replaced together. File names are stored relative to `base`."""

    def __init__(self, connection: Connection, load_id: str, base: Path) -> None:
        self.loaded_at = utc_now()
        self._connection = connection
        self._load_id = load_id
        self._base = base
        self._waiting: dict[str, list[tuple[object, ...]]] = defaultdict(list)

    def add_table(self, table: str, rows: pa.Table, **constants: object) -> None:
        """Insert columns by name, with the same `constants` on every row."""
        constants["load_id"] = self._load_id
        placeholders = ", ".join(f"${name} as {name}" for name in constants)
        self._connection.register("incoming", rows)
        self._connection.execute(
            f"insert into raw.{table} by name select *, {placeholders} from incoming", constants
        )
        self._connection.unregister("incoming")

    def add_rows(self, table: str, rows: list[tuple[object, ...]]) -> None:
        """Insert tuples in the table's column order, without load_id."""
        self._waiting[table] += rows
        if len(self._waiting[table]) >= _BATCH_ROWS:
            self.flush()

    def flush(self) -> None:
        for table, rows in self._waiting.items():
            if rows:
                empty = self._connection.sql(f"select * exclude (load_id) from raw.{table} limit 0")
                columns = list(zip(*rows, strict=True))
                self.add_table(table, pa.table(columns, schema=empty.to_arrow_table().schema))
        self._waiting.clear()

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        """Run a query that sees the rows added so far, for a source that builds on them."""
        self.flush()
        return self._connection.execute(query, parameters).fetchall()

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *parameters)]

    def name_of(self, path: Path) -> str:
        return "/".join(path.parts[len(self._base.parts) :])

    def record_file(self, path: Path, content: bytes) -> str:
        """Note that a file was read, and return its stored name."""
        name = self.name_of(path)
        self.add_rows("files", [(name, *stamp_of(content))])
        return name

    def reject(
        self, path: Path, line: int | None, package: str | None, reason: str, detail: str
    ) -> None:
        self.add_rows("rejects", [(self.name_of(path), line, package, reason, detail)])

    def cover(
        self, subject: str, since: date | None, until: date | None, *, infers_start: bool = False
    ) -> None:
        """State that the load misses no `subject` from `since` to the day before `until`.

        The models tell a missing end from the rows, and with `infers_start` the start too.
        """
        if until and until > self.loaded_at.date() + timedelta(days=1):
            raise UserError(
                f"{until} is in the future, and the days to come would count as free of {subject}."
            )
        self.add_rows("coverage", [(subject, since, until, infers_start)])


class Landing:
    """An open transaction on the warehouse."""

    def __init__(self, connection: Connection, *, replace: bool) -> None:
        self._connection = connection
        self._replace = replace
        self.notes: list[str] = []

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        return self._connection.execute(query).fetchall()

    @contextmanager
    def load(
        self,
        origin: Origin,
        base: Path,
        part: str | None = None,
        *,
        failure: object = None,
        keep: Collection[str] = (),
    ) -> Iterator[Load]:
        """Replace the earlier load of the same source and `part`, unless that loses too much.

        `failure` is the reason why some of the source could not be fetched. The tables in `keep`
        hold on to their rows, and the load adds to them.
        """
        load_id = f"{origin.source}/{part}" if part else origin.source
        earlier = fetch_value(
            self._connection, "select location from raw.loads where load_id = ?", load_id
        )
        stored = count_rows(self._connection, load_id)
        for table in table_names(self._connection, "raw"):
            if table not in keep:
                self._connection.execute(f"delete from raw.{table} where load_id = ?", [load_id])
        refuse_mixing(self._connection, origin)
        load = Load(self._connection, load_id, base)
        yield load
        described = (origin.source, origin.location, origin.distribution, origin.calendar)
        load.add_rows(
            "loads", [(*described, origin.is_simulated, load.loaded_at, origin.covers_all)]
        )
        load.flush()
        counts = count_rows(self._connection, load_id)
        if failure:
            refuse_short_fetch(load_id, counts, stored, failure)
        if not self._replace:
            refuse_loss(load_id, counts, stored, earlier)
        replaced = f", in place of the load from {earlier}" if earlier else ""
        self.notes.append(f"Loaded {load_id}{replaced}: {describe_rows(counts, stored)}.")


def refuse_mixing(connection: Connection, origin: Origin) -> None:
    held = fetch_value(
        connection,
        """
        select if(is_simulated, 'simulated', coalesce(distribution, 'real'))
        from raw.loads
        where is_simulated != ? or distribution != ?
        """,
        origin.is_simulated,
        origin.distribution,
    )
    if held:
        new = "simulated" if origin.is_simulated else origin.distribution or "real"
        raise UserError(
            f"{database_path()} holds {held} data, which must not mix with {new} data. "
            "Choose another file with --db, or empty this one first with --fresh."
        )


@contextmanager
def landing(*, fresh: bool = False, replace: bool = False) -> Iterator[Landing]:
    """Everything loaded inside is stored, or nothing is.

    `fresh` drops all earlier loads. `replace` lets a load take the place of a much fuller one.
    """
    with writing() as connection:
        if fresh:
            for table in table_names(connection, "raw"):
                connection.execute(f"delete from raw.{table}")
            connection.execute("delete from history.forecasts")
        transaction = Landing(connection, replace=replace)
        yield transaction
    for line in transaction.notes:
        note(line)


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
