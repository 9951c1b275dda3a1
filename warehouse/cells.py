"""Rows as text, CSV and JSON."""

import csv
import io
import math
from collections.abc import Sequence

Rows = Sequence[Sequence[object]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_DECIMALS = 4


def cell_text(cell: object) -> str:
    """For people: decimals line up, and a tiny p-value does not read as zero."""
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return "-"
    if isinstance(cell, float):
        return f"{cell:.0e}" if cell and not round(cell, _DECIMALS) else f"{cell:.{_DECIMALS}f}"
    return ", ".join(map(cell_text, cell)) if isinstance(cell, list) else str(cell)


def csv_text(columns: Sequence[str], rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_csv_cell, row) for row in [columns, *rows])
    return text.getvalue()


def json_records(columns: Sequence[str], rows: Rows) -> list[dict[str, object]]:
    # A query may name two columns alike, and an object would keep only one of them.
    keys = [f"{name}_{n + 1}" if name in columns[:n] else name for n, name in enumerate(columns)]
    return [dict(zip(keys, map(_finite, row), strict=True)) for row in rows]


def _csv_cell(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, list):
        cell = "; ".join(map(str, cell))
    return (
        f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else _finite(cell)
    )


def _finite(cell: object) -> object:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell
