"""What every command shows: notes and progress on standard error, rows on standard output."""

import json
import math
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from enum import StrEnum
from numbers import Number
from typing import TextIO

from rich.cells import cell_len

from warehouse.cells import Rows, cell_text, csv_text, json_records
from warehouse.connection import Connection, columns_and_rows

Report = Callable[[int, int], None]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SECONDS_BETWEEN_LINES = 60
_STEPS_FOR_AN_ESTIMATE = 20


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def note(message: str, style: str = "") -> None:
    _write(message, style, sys.stderr)


def say(message: str, style: str = "") -> None:
    _write(message, style, sys.stdout)


@contextmanager
def progress_bar(description: str, *, has_even_steps: bool = True) -> Iterator[Report]:
    """Yields a function to call with the steps done and the steps in all."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    console = Console(stderr=True)
    started = logged = time.monotonic()

    def timing(done: int, total: int) -> str:
        """The time left follows only from steps that are alike, and from enough of them."""
        seconds = time.monotonic() - started
        if has_even_steps and done >= max(_STEPS_FOR_AN_ESTIMATE, total / 100):
            return f"about {timedelta(seconds=round(seconds * (total - done) / done))} left"
        return f"{timedelta(seconds=round(seconds))} so far"

    def log(done: int, total: int) -> None:
        """A log cannot redraw a bar, so a long step adds a line now and then."""
        nonlocal logged
        if done and (now := time.monotonic()) - logged >= _SECONDS_BETWEEN_LINES:
            logged = now
            note(f"{description}: {done:,} of {total:,}, {timing(done, total)}")

    if not console.is_terminal:
        note(f"{description}...")
        yield log
        return
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), "{task.fields[timing]}")
    with Progress(*columns, console=console, transient=True) as progress:
        task = progress.add_task(description, total=None, timing="")
        yield lambda done, total: progress.update(
            task, completed=done, total=total, timing=timing(done, total)
        )


def print_result(result: Connection, output_format: Format = Format.TABLE, title: str = "") -> None:
    """Print the rows of the query that a connection has just executed."""
    print_rows(*columns_and_rows(result), output_format, title)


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
    """No name or number is ever split. Prose that does not fit its row goes below it."""
    if title:
        say(f"\n{title}", "bold")
    texts = [[_harmless(cell_text(cell)) for cell in row] for row in [columns, *rows]]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    is_numeric = [any(isinstance(row[n], Number) for row in rows) for n in range(len(columns))]
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else math.inf
    is_below = len(widths) > 1 and not is_numeric[-1] and sum(widths) + 2 * (len(widths) - 1) > room
    shown = widths[:-1] if is_below else widths
    lines = []
    for row in texts:
        pads = (" " * (width - cell_len(text)) for text, width in zip(row, shown, strict=False))
        cells = (pad + row[n] if is_numeric[n] else row[n] + pad for n, pad in enumerate(pads))
        lines.append("  ".join(cells).rstrip())
        if is_below and row is not texts[0]:
            prose = textwrap.fill(
                f"{texts[0][-1]}: {row[-1]}", int(room) - 6, break_on_hyphens=False
            )
            lines[-1] += "\n" + textwrap.indent(prose, " " * 6)
    lines.insert(1, "\u2500" * int(min(sum(shown) + 2 * (len(shown) - 1), room)))
    print("\n".join(lines), flush=True)


def _write(message: str, style: str, stream: TextIO) -> None:
    """rich's console takes a tenth of a look-up to import, so it is left to styled text."""
    if style and stream.isatty():
        from rich.console import Console
        from rich.text import Text

        Console(file=stream).print(Text(_harmless(message), style=style), soft_wrap=True)
    else:
        # In one write, since threads may note at the same time.
        print(f"{_harmless(message)}\n", end="", file=stream, flush=True)


def _harmless(text: str) -> str:
    """Outside text stays text: no escape sequences."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)
