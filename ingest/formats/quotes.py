"""Tells a CSV cell that holds several lines from a stray quote that swallows the rows below it."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from warehouse.errors import UserError


class Landmark(NamedTuple):
    """A required column whose cells can be told from prose, such as one of dates."""

    column: str
    fits: Callable[[str], bool]


def multiline_rows(text: str, separator: str, path: Path) -> list[int]:
    """The rows with a quoted cell of several lines. Each such quote must close at a cell's end."""
    if '"' not in text:
        return []
    boundary = f"[\n{re.escape(separator)}]"
    cell_end = re.compile(f" *{boundary}")
    text = f"\n{text}\n"
    rows = []
    row = counted_until = 0
    for quoted in re.finditer(rf'{boundary} *"([^"]*(?:""[^"]*)*)"?', text):
        if "\n" not in quoted[1]:
            continue
        row += text.count("\n", counted_until, quoted.start(1))
        counted_until = quoted.end()
        if not cell_end.match(text, quoted.end()):
            raise _stray_quote(path, row, "a quote is never closed")
        rows.append(row)
    return rows


class RowShape:
    """What a row of one file looks like. Two stray quotes make valid CSV, so only this tells."""

    def __init__(
        self, names: Sequence[str], required: Sequence[str], landmark: Landmark, separator: str
    ) -> None:
        self._width = len(names)
        self._least_width = max(2, *(names.index(name) + 1 for name in required))
        self._position = names.index(landmark.column)
        self._fits = landmark.fits
        self._separator = separator

    def refuse_swallowed(self, cells: list[str], path: Path, row: int) -> None:
        """Refuses a cell whose further lines are mostly rows. A description may quote a few."""
        for position, cell in enumerate(cells):
            if "\n" not in cell:
                continue
            first, *rest = cell.split("\n")
            lines = [
                cells[:position] + first.rsplit(self._separator, self._width - position - 1),
                *(line.split(self._separator) for line in rest),
            ]
            lines[-1] += cells[position + 1 :]
            lines = [line for line in lines if "".join(line).strip()]
            swallowed_count = sum(map(self._is_row, lines)) - self._is_row(cells)
            if swallowed_count > 0 and 2 * swallowed_count > len(lines) - 1:
                cause = f"a quote opens a cell that takes in {swallowed_count:,} more of the rows"
                raise _stray_quote(path, row, cause)

    def _is_row(self, cells: Sequence[str]) -> bool:
        # A row may leave out its last cells, but prose with a comma is short as well.
        if len(cells) < self._width and (len(cells) < self._least_width or cells[1][:1] == " "):
            return False
        return self._fits(cells[self._position].strip(' "'))


def _stray_quote(path: Path, row: int, cause: str) -> UserError:
    return UserError(
        f"{path}, row {row}: {cause}. Close it or remove it. Inside quotes, write a quote twice."
    )
