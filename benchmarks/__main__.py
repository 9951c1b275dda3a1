"""`make bench`: chooses the inputs and the parts, and runs them."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Annotated

import typer

from benchmarks import commands, git
from benchmarks.checkouts import OURS, other_checkout
from benchmarks.measure import apart
from benchmarks.rows import print_header, showing_failure
from benchmarks.sources import time_sources
from benchmarks.subjects import Subject
from ingest.simulation.scales import Scale
from warehouse.commands import run_command, split_list
from warehouse.errors import UserError


class Part(StrEnum):
    DEMO = "demo"
    READERS = "readers"
    GIT = "git"
    NIGHT = "night"
    SOURCES = "sources"
    PIPELINE = "pipeline"
    ANSWERS = "answers"
    FEATURES = "features"
    TRAINING = "training"
    API = "api"
    API_RUN = "api-run"
    EVALUATE = "evaluate"
    GRID = "grid"


def _race(kind: str, subject: Subject) -> None:
    commands.time_pipeline(subject)
    # The peers would take too long, or too much memory.
    if subject.scale is not Scale.TEN_TIMES:
        apart(f"benchmarks.peers:show_{kind}", subject.name, subject.database)


def _time_api(subject: Subject) -> None:
    commands.time_pipeline(subject)
    subject.ours = apart("benchmarks.api:time_calls", replace(subject, against=None)).ours


_ON_EACH_INPUT: dict[Part, Callable[[Subject], None]] = {
    Part.SOURCES: time_sources,
    Part.PIPELINE: commands.time_pipeline,
    Part.ANSWERS: commands.time_answers,
    Part.FEATURES: partial(_race, "features"),
    Part.TRAINING: partial(_race, "training"),
    Part.EVALUATE: commands.time_evaluate,
    Part.API: _time_api,
    Part.API_RUN: partial(apart, "benchmarks.api:time_run"),
    Part.GRID: commands.time_paper_grid,
}


def benchmark(
    parts: Annotated[
        list[Part] | None, typer.Argument(metavar="[PART]...", help="Default: all but `grid`.")
    ] = None,
    scales: Annotated[
        str | None,
        typer.Option(help="Of small, paper and 10x. Default: small, unless real inputs are given."),
    ] = None,
    tables: Annotated[
        list[str] | None,
        typer.Option(metavar="DIR[@DAY]", help="Real tables, and their --complete-until."),
    ] = None,
    repositories: Annotated[
        list[str] | None,
        typer.Option("--git", metavar="REPO[@REF]", help="A real history that you trust."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="COMMIT|DIR", help="Run each command with that version too."),
    ] = None,
    mirror: Annotated[
        Path | None, typer.Option(metavar="DIR|TAR", help="Real indices, for `readers`.")
    ] = None,
    root: Annotated[Path, typer.Option(help="A real system, for `readers`.")] = Path("/"),
    git_peers: Annotated[
        Path | None,
        typer.Option(metavar="PYTHON", help="One with perceval and pydriller, for `git`."),
    ] = None,
    seed: int = 2027,
) -> None:
    """Time distrocast beside its peers. --tables and --git can be repeated.

    These parts run once:

    - `demo`: `run demo`
    - `readers`: indices beside apt and python-debian, a system's changelogs, and `ingest system`
    - `git`: `ingest git` beside `git log`, for each --git
    - `night`: from `git pull` to the report, beside the first run, for each --git

    These run on each input. All but `sources` and `api-run` first run `pipeline`, once. The peer
    of `10x` is `paper`, if that is among the scales.

    - `sources`: the other sources, on simulated files of each scale
    - `pipeline`: from the files to the report
    - `answers`: every other command
    - `features`, `training`: beside pandas and scikit-learn, except at `10x`
    - `evaluate`: the whole backtest, and whether the peer's scores are the same
    - `api`: the Python calls that read
    - `api-run`: those that load, build and write
    - `grid`: `build --paper`, and the backtest with the paper's whole grid
    """
    chosen = set(parts or set(Part) - {Part.GRID})
    histories = [_history(text) for text in repositories or ()]
    sizes = _scales(scales or ("" if tables or histories else Scale.SMALL))
    with TemporaryDirectory(prefix="distrocast-bench-") as name:
        scratch = Path(name)
        peer = other_checkout(against, scratch) if against else None
        for checkout in filter(None, (OURS, peer)):
            checkout.compile()

        def subject(title: str) -> Subject:
            return Subject(title, Path(mkdtemp(dir=scratch)), seed=seed, against=peer)

        print_header()
        if Part.DEMO in chosen:
            commands.time_demo(subject(_simulated(Scale.SMALL)))
        if Part.READERS in chosen:
            _time_readers(subject, mirror, root.resolve())
        for history in histories:
            _time_history(history, chosen, scratch, git_peers)
        for each in _inputs(subject, tables or [], histories, sizes):
            for part in (part for part in _ON_EACH_INPUT if part in chosen):
                with showing_failure(each.name, part):
                    _ON_EACH_INPUT[part](each)
            shutil.rmtree(each.directory)


def _inputs(
    subject: Callable[[str], Subject],
    tables: list[str],
    histories: list[git.History],
    scales: list[Scale],
) -> Iterator[Subject]:
    for text in tables:
        directory, day = _place(text)
        options = ("--complete-until", day) if day else ()
        yield replace(subject(directory.name), loads={"ingest tables": (directory, *options)})
    for history in histories:
        loads = {"ingest git": (history.path, "--ref", history.ref)}
        yield replace(subject(history.name), loads=dict(loads))
    paper = None
    for scale in scales:
        simulated = replace(subject(_simulated(scale)), scale=scale)
        if scale is Scale.PAPER:
            paper = simulated
        elif scale is Scale.TEN_TIMES:
            simulated.against, simulated.smaller = None, paper
        yield simulated


def _time_readers(subject: Callable[[str], Subject], mirror: Path | None, root: Path) -> None:
    indices = subject(mirror.name.partition(".")[0] if mirror else _simulated(Scale.SMALL))
    if not mirror:
        mirror = indices.directory / "archive"
        apart("ingest.simulation.write:write_distribution", mirror, Scale.SMALL, indices.seed)
    with showing_failure(indices.name, Part.READERS):
        apart("benchmarks.readers:race_indices", indices.name, mirror, indices.directory)
    with showing_failure("system", Part.READERS):
        apart("benchmarks.readers:race_changelogs", root)
        subject("system").time("ingest system", "ingest", "system", "--root", root)


def _time_history(
    history: git.History, parts: set[Part], scratch: Path, peers: Path | None
) -> None:
    if Part.GIT in parts:
        with showing_failure(history.name, Part.GIT):
            git.time_load(history, scratch)
            if peers:
                git.race_readers(history, scratch, peers)
    if Part.NIGHT in parts:
        with showing_failure(history.name, Part.NIGHT):
            git.time_night(history, scratch)


def _scales(text: str) -> list[Scale]:
    names = split_list(text)
    if unknown := set(names) - set(Scale):
        raise UserError(f"--scales has {min(unknown)}. The scales are {', '.join(Scale)}.")
    return [scale for scale in Scale if scale in names]


def _simulated(scale: Scale) -> str:
    return f"{scale} (simulated)"


def _history(text: str) -> git.History:
    path, ref = _place(text)
    return git.History(f"{path.name} (git)", path, ref or "HEAD")


def _place(text: str) -> tuple[Path, str]:
    """A folder, and what follows its @."""
    folder, _, suffix = text.rpartition("@") if "@" in text else (text, "", "")
    if not Path(folder).is_dir():
        raise UserError(f"{folder} is not a folder.")
    return Path(folder).resolve(), suffix


if __name__ == "__main__":
    run_command(benchmark)
