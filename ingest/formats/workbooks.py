"""Reads the sheets of an .xlsx workbook as text cells."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from ingest.files import MAX_UNPACKED_BYTES, refuse_oversize
from ingest.formats.headers import (
    MAX_COLUMN_COUNT,
    MAX_HEADER_ROW,
    Header,
    best_header,
    column_name,
    require_columns,
)
from warehouse.errors import UserError
from warehouse.terminal import note

# The format's own limit. Rows that a file skips are made up one by one, so a wild number is slow.
_MAX_ROW = 2**20
# Formats such as 000 and 0.00, which show the zeros of 007 and 4.10.
_PADDED = re.compile(r"(0+)(?:\.(0+))?")


class Workbook:
    def __init__(self, content: bytes, path: Path) -> None:
        self._content = content
        self._path = path
        with self._reading():
            with ZipFile(io.BytesIO(content)) as archive:
                size = sum(part.file_size for part in archive.infolist())
            refuse_oversize(size, path, MAX_UNPACKED_BYTES)
            self._sheets = self._open(data_only=False)
            # The first rows of each sheet, by its title.
            self.tops = {title: self._top(sheet) for title, sheet in self._sheets.items()}

    def find_table(self, required: Sequence[str]) -> tuple[str, Header]:
        """The only sheet with these columns, or else the one of them that is named as the file."""
        headers = {title: best_header(top, required) for title, top in self.tops.items()}
        if not headers:
            raise UserError(f"{self._path} has no sheet with cells.")
        title = max(headers, key=lambda title: headers[title].fit(required))
        require_columns(headers[title].names, required, f"{self._path}, sheet {title!r}")
        fitting = [title for title in headers if set(required) <= set(headers[title].names)]
        named = [title for title in fitting if column_name(title) == column_name(self._path.stem)]
        title, *rivals = named or fitting
        if rivals:
            raise UserError(
                f"{self._path}: the sheets {title!r} and {rivals[0]!r} both have "
                f"{', '.join(required)}. Join them, or name the one to read {self._path.stem!r}."
            )
        if others := [repr(other) for other, top in self.tops.items() if top and other != title]:
            note(f"{self._path}: read the sheet {title!r}, and not {', '.join(others)}.")
        return title, headers[title]

    def read_rows(self, title: str, header: Header, wanted: Sequence[str]) -> dict[int, list[str]]:
        """The rows below the header that hold anything, by their numbers."""
        span = {"min_row": header.rows_above + 2, "max_col": len(header.names)}
        checked = [position for position, name in enumerate(header.names) if name in wanted]
        rows: dict[int, list[str]] = {}
        fractions: dict[str, str] = {}
        formulas: set[tuple[int, int]] = set()
        with self._reading():
            for row, cells in enumerate(self._sheets[title].iter_rows(**span), span["min_row"]):
                if row > _MAX_ROW:
                    raise UserError(f"{self._path}: has more than {_MAX_ROW:,} rows.")
                if any(cell.value is not None for cell in cells):
                    rows[row] = list(map(_text, cells))
                for position in checked:
                    if (cell := cells[position]).data_type == "f":
                        formulas.add((row, position))
                    elif _may_lack_zeros(cell):
                        fractions.setdefault(header.names[position], f"{cell.value} in row {row}")
            if any(text.startswith("=") for texts in rows.values() for text in texts):
                self._put_results(rows, title, span, formulas)
        for name, example in fractions.items():
            note(
                f"{self._path}: {name} holds numbers, such as {example}. A spreadsheet turns 4.10 "
                "into 4.1, so if they are names, format the column as text and enter them again.",
                "yellow",
            )
        return rows

    def _put_results(
        self,
        rows: dict[int, list[str]],
        title: str,
        span: dict[str, int],
        needed: set[tuple[int, int]],
    ) -> None:
        """Replaces formulas with their stored results, which openpyxl gives in a second pass."""
        for row, cells in enumerate(
            self._open(data_only=True)[title].iter_rows(**span), span["min_row"]
        ):
            if row in rows:
                rows[row] = list(map(_text, cells))
            for position, cell in enumerate(cells):
                if (row, position) in needed and cell.value is None and cell.data_type == "n":
                    raise UserError(
                        f"{self._path}, row {row}: the formula in {cell.coordinate} has no stored "
                        "result. Open the workbook in a spreadsheet program and save it."
                    )

    def _open(self, *, data_only: bool) -> dict[str, Any]:
        file = io.BytesIO(self._content)
        book = load_workbook(file, read_only=True, data_only=data_only, keep_links=False)
        sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
        for sheet in sheets.values():
            # Some programs state too small a size, which would cut the table short.
            sheet.reset_dimensions()
        return sheets

    @staticmethod
    def _top(sheet: Any) -> list[list[str]]:
        rows = [list(map(_text, cells)) for cells in sheet.iter_rows(max_row=MAX_HEADER_ROW)]
        return [row[:MAX_COLUMN_COUNT] for row in rows] if any(map(any, rows)) else []

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            # The warnings are about styles and other parts that would be lost on saving.
            with warnings.catch_warnings(action="ignore"):
                yield
        except UserError:
            raise
        # openpyxl passes on whatever its zip and XML readers raise, and has no error of its own.
        except Exception as error:
            raise UserError(
                f"{self._path}: cannot be read as an .xlsx workbook: {error}. "
                "Save it again as .xlsx with no password, or as CSV."
            ) from error


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if type(value) not in (int, float):
        return str(value)
    if padded := _PADDED.fullmatch(cell.number_format):
        decimals = len(padded[2] or "")
        if round(value, decimals) == value:
            return f"{value:0{len(padded[0])}.{decimals}f}"
    return str(int(value) if value % 1 == 0 else value)


def _may_lack_zeros(cell: Any) -> bool:
    is_fraction = isinstance(cell.value, float) and not cell.value.is_integer()
    return is_fraction and not _PADDED.fullmatch(cell.number_format)
