"""What every command shows: notes and progress on standard error, rows on standard output."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from enum import StrEnum
from numbers import Number

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from warehouse.cells import Rows, cell_text, csv_text, json_records
from warehouse.connection import Connection

Report = Callable[[int, int], None]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# A pipe has no width, and a row that is folded or cut there cannot be searched.
_PIPE_WIDTH = 100_000
_SECONDS_BETWEEN_LINES = 60


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def note(message: str, style: str = "") -> None:
    Console(stderr=True).print(_plain(message, style), soft_wrap=True)


def say(message: str, style: str = "") -> None:
    Console().print(_plain(message, style), soft_wrap=True)


@contextmanager
def progress_bar(description: str) -> Iterator[Report]:
    """Yields a function to call with the steps done and the steps in all."""
    console = Console(stderr=True)
    if not console.is_terminal:
        note(f"{description}...")
        yield _log_lines(description)
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True) as progress:
        task = progress.add_task(description, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


def _log_lines(description: str) -> Report:
    """A log cannot redraw a bar, so a long step adds a line now and then."""
    started = logged = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal logged
        if done and (now := time.monotonic()) - logged >= _SECONDS_BETWEEN_LINES:
            logged = now
            left = timedelta(seconds=round((now - started) * (total - done) / done))
            note(f"{description}: {done:,} of {total:,}, about {left} left")

    return report


def print_result(result: Connection, output_format: Format = Format.TABLE, title: str = "") -> None:
    """Print the rows of the query that a connection has just executed."""
    columns = [column[0] for column in result.description]
    print_rows(columns, result.fetchall(), output_format, title)


def print_rows(
    columns: Sequence[str], rows: Rows, output_format: Format = Format.TABLE, title: str = ""
) -> None:
    if output_format is Format.CSV:
        print(csv_text(columns, rows), end="")
    elif output_format is Format.JSON:
        print(json.dumps(json_records(columns, rows), indent=2, default=str))
    else:
        _print_table(columns, rows, title)


def _print_table(columns: Sequence[str], rows: Rows, title: str) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, column in enumerate(columns):
        is_numeric = any(isinstance(row[position], Number) for row in rows)
        table.add_column(_plain(column), justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(_plain(cell_text(cell)) for cell in row))
    if title:
        say(f"\n{title}", "bold")
    Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH).print(table)


def _plain(text: str, style: str = "") -> Text:
    """Outside text stays text: no markup and no escape sequences."""
    return Text(_CONTROL_CHARACTERS.sub("\ufffd", text), style=style)
