"""Reads a CSV or Parquet file as text cells, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ingest.files import MAX_UNPACKED_BYTES, MIB
from warehouse.errors import UserError

_SEPARATORS = ",;\t|"
# How far down to look for the header, below a title or notes.
MAX_HEADER_ROW = 50
# Each column costs time, even an empty one.
MAX_COLUMN_COUNT = 2_000


def read_sheet(
    content: bytes, path: Path, required: Sequence[str], optional: Sequence[str]
) -> pd.DataFrame:
    """The wanted columns as trimmed text, '' where empty, indexed by the row's number."""
    if path.suffix.lower() == ".parquet":
        sheet = _read_parquet(content, path, required, optional)
    else:
        sheet = _read_csv(content, path, required)
    names = [_column_name(str(name)) for name in sheet.columns]
    columns = {}
    for name in (*required, *optional):
        if names.count(name) > 1:
            raise UserError(f"{path}: the header has more than one `{name}` column.")
        columns[name] = (
            sheet.iloc[:, names.index(name)].fillna("").str.strip() if name in names else ""
        )
    wanted = pd.DataFrame(columns, index=sheet.index, dtype="str")
    # Only a row with nothing in any column is empty. Few rows need that closer look.
    if len(rest := sheet[(wanted == "").all(axis="columns")]):
        is_empty = [not "".join(row).strip() for row in rest.to_numpy(object, na_value="")]
        wanted = wanted.drop(rest.index[is_empty])
    # Files that were joined end to end repeat their header.
    for row in wanted.index[wanted[required[0]].str.lower() == required[0]]:
        if all(_column_name(str(wanted.loc[row, name])) == name for name in required):
            wanted = wanted.drop(row)
    return wanted


def _column_name(heading: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return "_".join(re.findall(r"[^\W_]+", words.lower()))


def _require_columns(names: Sequence[str], required: Sequence[str], path: Path) -> None:
    if missing := [name for name in required if name not in names]:
        raise UserError(
            f"{path}: the header has no column {', '.join(missing)}. "
            f"It needs {', '.join(required)}, and has {', '.join(names) or 'nothing'}."
        )


def _read_parquet(
    content: bytes, path: Path, required: Sequence[str], optional: Sequence[str]
) -> pd.DataFrame:
    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        if sum(group.total_byte_size for group in groups) > MAX_UNPACKED_BYTES:
            raise UserError(f"{path}: unpacks to more than {MAX_UNPACKED_BYTES // MIB} MiB.")
        _require_columns([_column_name(name) for name in file.schema_arrow.names], required, path)
        wanted = [f for f in file.schema_arrow if _column_name(f.name) in (*required, *optional)]
        for field in wanted:
            if pa.types.is_nested(field.type):
                raise UserError(f"{path}: `{field.name}` holds {field.type}, not single values.")
        table = file.read([field.name for field in wanted])
        texts = table.cast(pa.schema([(name, pa.string()) for name in table.column_names]))
        # Reading does not check that text is UTF-8.
        texts.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise UserError(f"{path}: cannot be read as Parquet: {error}") from error
    sheet: pd.DataFrame = texts.to_pandas(ignore_metadata=True)
    return sheet.set_axis(range(1, len(sheet) + 1))


def _read_csv(content: bytes, path: Path, required: Sequence[str]) -> pd.DataFrame:
    try:
        text = content.decode("utf-8-sig")
        # UTF-16 without a byte-order mark decodes, but to text full of these.
        if b"\0" in content:
            raise UnicodeDecodeError("utf-8", content, content.index(b"\0"), 0, "")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, row {line}: not UTF-8 text. Save it as CSV UTF-8.") from None
    rows_above, separator, names = _find_header(text, required)
    if len(names) > MAX_COLUMN_COUNT:
        raise UserError(f"{path}: the header has more than {MAX_COLUMN_COUNT:,} columns.")
    _require_columns(names, required, path)
    try:
        sheet = pd.read_csv(
            io.StringIO(text, newline=None),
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
        if place := re.search(r"inside string starting at row (\d+)", str(error)):
            raise UserError(f"{path}, row {int(place[1]) + 1}: a quote is never closed.") from error
        raise UserError(f"{path}: cannot be read as CSV: {error}") from error
    sheet = sheet.set_axis(range(rows_above + 1, rows_above + 1 + len(sheet))).iloc[1:]
    spare = sheet.iloc[:, -1].fillna("").str.strip()
    if len(overlong := spare.index[spare != ""]):
        raise _too_many_cells(path, overlong[0], separator)
    return sheet.iloc[:, :-1].set_axis(names, axis="columns")


def _too_many_cells(path: Path, row: int, separator: str) -> UserError:
    return UserError(
        f"{path}, row {row}: more cells than the header has. "
        f"Put quotes around a value that holds {separator!r}."
    )


def _find_header(text: str, required: Sequence[str]) -> tuple[int, str, list[str]]:
    """The first row, with its separator, that names the most required columns."""
    top = text[: csv.field_size_limit()]
    if len(top) < len(text):
        # Half a header would pass for a whole one with fewer columns.
        top = top[: max(top.rfind("\n"), top.rfind("\r"), 0)]
    rows = (
        (number, separator, [_column_name(cell) for cell in cells])
        for separator in _SEPARATORS
        for number, cells in enumerate(
            islice(
                csv.reader(io.StringIO(top, None), delimiter=separator, skipinitialspace=True),
                MAX_HEADER_ROW,
            )
        )
    )
    return max(
        rows, key=lambda row: (len(set(required) & set(row[2])), -row[0]), default=(0, ",", [])
    )
