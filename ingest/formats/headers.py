"""Finds a table's header, however it is spelled and whatever stands above it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from warehouse.errors import UserError

SEPARATORS = ",;\t|"
# How far down to look for the header, below a title or notes.
MAX_HEADER_ROW = 50
# Each column costs time, even an empty one.
MAX_COLUMN_COUNT = 2_000


class Header(NamedTuple):
    rows_above: int
    names: list[str]

    def fit(self, required: Sequence[str]) -> tuple[int, int]:
        """The best header names the most required columns, and of those is the highest."""
        return len(set(required) & set(self.names)), -self.rows_above


def column_name(heading: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return "_".join(re.findall(r"[^\W_]+", words.lower()))


def best_header(top_rows: Iterable[Sequence[str]], required: Sequence[str]) -> Header:
    headers = (Header(n, list(map(column_name, cells))) for n, cells in enumerate(top_rows))
    return max(headers, key=lambda header: header.fit(required), default=Header(0, []))


def require_columns(names: Sequence[str], required: Sequence[str], place: object) -> None:
    if missing := [name for name in required if name not in names]:
        present = ", ".join(filter(None, names)) or "nothing"
        raise UserError(
            f"{place}: the header has no column {', '.join(missing)}. "
            f"It needs {', '.join(required)}, and has {present}."
        )
