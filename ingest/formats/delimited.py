"""Reads a CSV or TSV file as text cells."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import pandas as pd

from ingest.files import as_strict_text
from ingest.formats.headers import (
    MAX_COLUMN_COUNT,
    MAX_HEADER_ROW,
    SEPARATORS,
    Header,
    best_header,
    require_columns,
)
from ingest.formats.quotes import Landmark, RowShape, multiline_rows
from warehouse.errors import UserError


def read_delimited(
    content: bytes, path: Path, required: Sequence[str], landmark: Landmark | None
) -> pd.DataFrame:
    text = as_strict_text(content, path)
    separator, (rows_above, names) = _find_header(text, required)
    if len(names) > MAX_COLUMN_COUNT:
        raise UserError(f"{path}: the header has more than {MAX_COLUMN_COUNT:,} columns.")
    multiline = multiline_rows(text, separator, path)
    require_columns(names, required, path)
    try:
        sheet = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            header=None,
            # One spare column shows a row that has more cells than the header.
            names=range(len(names) + 1),
            index_col=False,
            skiprows=rows_above,
            dtype="str",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if place := re.search(r"fields in line (\d+)", str(error)):
            raise _too_many_cells(path, int(place[1]), separator) from error
        raise UserError(f"{path}: cannot be read as CSV: {error}") from error
    sheet = sheet.set_axis(range(rows_above + 1, rows_above + 1 + len(sheet)))
    spare, sheet = sheet.iloc[:, -1].fillna("").str.strip(), sheet.iloc[:, :-1]
    if landmark and multiline:
        shape = RowShape(names, required, landmark, separator)
        doubtful = sheet[sheet.index.isin(multiline)]
        for row, cells in zip(doubtful.index, doubtful.to_numpy(object, na_value=""), strict=True):
            shape.refuse_swallowed(list(cells), path, row)
    if len(overlong := spare.index[spare != ""]):
        raise _too_many_cells(path, overlong[0], separator)
    return sheet.iloc[1:].set_axis(names, axis="columns")


def _too_many_cells(path: Path, row: int, separator: str) -> UserError:
    return UserError(
        f"{path}, row {row}: more cells than the header has. "
        f"Put quotes around a value that holds {separator!r}."
    )


def _find_header(text: str, required: Sequence[str]) -> tuple[str, Header]:
    """The separator that gives the best header, and that header."""
    top = text[: csv.field_size_limit()]
    if len(top) < len(text):
        # Half a header would pass for a whole one with fewer columns.
        top = top[: max(top.rfind("\n"), 0)]
    headers = {}
    for separator in SEPARATORS:
        rows = csv.reader(io.StringIO(top), delimiter=separator, skipinitialspace=True)
        headers[separator] = best_header(islice(rows, MAX_HEADER_ROW), required)
    return max(headers.items(), key=lambda item: item[1].fit(required))
