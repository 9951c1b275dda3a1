"""Prints each row as soon as it is measured, so that a run that is stopped has lost nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.measure import Race, Usage
from warehouse.errors import UserError

_LAYOUT = "{:<20} {:<34} {:>8} {:>8} {:>5}  {:<22} {:>8} {:>8} {:>7}  {}"
_COLUMNS = ("input", "step", "s", "CPU s", "GiB", "peer", "s", "CPU s", "peer/us", "remark")


def print_header() -> None:
    print(_LAYOUT.format(*_COLUMNS), flush=True)


def print_row(
    source: str,
    step: str,
    ours: Usage | None,
    peer: str = "",
    theirs: Usage | None = None,
    remark: str = "",
) -> None:
    ratio = f"{theirs.seconds / ours.seconds:.2f}" if ours and theirs else ""
    cells = (source, step, *_figures(ours), peer, *_figures(theirs)[:2], ratio, remark)
    print(_LAYOUT.format(*cells).rstrip(), flush=True)


def print_race(source: str, race: Race) -> None:
    ours, theirs = Usage(race.our_seconds), Usage(race.peer_seconds)
    print_row(source, race.step, ours, race.peer, theirs, race.agreement)


@contextmanager
def showing_failure(source: str, step: str) -> Iterator[None]:
    """A step that fails gets a row with the cause, and the run goes on."""
    try:
        yield
    except UserError as error:
        cause = str(error).rpartition("Error: ")[2]
        print_row(source, step, None, remark=f"failed: {' '.join(cause.split())}")


def _figures(usage: Usage | None) -> list[str]:
    figures = zip(usage or (None, None, None), (3, 3, 2), strict=True)
    return ["" if value is None else f"{value:.{digits}f}" for value, digits in figures]
