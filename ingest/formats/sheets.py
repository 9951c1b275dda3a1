"""Reads a CSV, .xlsx or Parquet file as text cells, however a spreadsheet saved it."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ingest.files import MAX_UNPACKED_BYTES, refuse_oversize
from ingest.formats.delimited import read_delimited
from ingest.formats.headers import column_name, require_columns
from ingest.formats.quotes import Landmark
from warehouse.errors import UserError


def read_sheet(
    content: bytes,
    path: Path,
    required: Sequence[str],
    optional: Sequence[str],
    landmark: Landmark | None = None,
    joined: str | None = None,
) -> pd.DataFrame:
    """The wanted columns as trimmed text, '' where empty, indexed by the row's number.

    The `landmark` shows the rows that a pair of stray quotes has turned into one cell. Only the
    column `joined` may be there several times, and its cells are joined with commas.
    """
    if path.suffix.lower() == ".parquet":
        sheet = _read_parquet(content, path, required, optional)
    elif path.suffix.lower() == ".xlsx":
        sheet = _read_workbook(content, path, required, optional)
    else:
        sheet = read_delimited(content, path, required, landmark)
    names = [column_name(str(name)) for name in sheet.columns]
    columns = {}
    for name in (*required, *optional):
        found = [sheet.iloc[:, n].fillna("") for n, one in enumerate(names) if one == name]
        if len(found) > 1 and name != joined:
            raise UserError(f"{path}: the header has more than one `{name}` column.")
        columns[name] = reduce(_join, found).str.strip() if found else ""
    wanted = pd.DataFrame(columns, index=sheet.index, dtype="str")
    # Only a row with nothing in any column is empty. Few rows need that closer look.
    if len(rest := sheet[(wanted == "").all(axis="columns")]):
        is_empty = [not "".join(row).strip() for row in rest.to_numpy(object, na_value="")]
        wanted = wanted.drop(rest.index[is_empty])
    # Files that were joined end to end repeat their header.
    for row in wanted.index[wanted[required[0]].str.lower() == required[0]]:
        if all(column_name(str(wanted.loc[row, name])) == name for name in required):
            wanted = wanted.drop(row)
    return wanted


def _join(cells: "pd.Series[str]", more: "pd.Series[str]") -> "pd.Series[str]":
    return cells.str.cat(more, sep=",").str.strip(", ")


def _read_parquet(
    content: bytes, path: Path, required: Sequence[str], optional: Sequence[str]
) -> pd.DataFrame:
    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        refuse_oversize(sum(group.total_byte_size for group in groups), path, MAX_UNPACKED_BYTES)
        require_columns([column_name(name) for name in file.schema_arrow.names], required, path)
        wanted = [f for f in file.schema_arrow if column_name(f.name) in (*required, *optional)]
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


def _read_workbook(
    content: bytes, path: Path, required: Sequence[str], optional: Sequence[str]
) -> pd.DataFrame:
    # openpyxl is slow to import, and most loads do without it.
    from ingest.formats.workbooks import Workbook

    book = Workbook(content, path)
    title, header = book.find_table(required)
    rows = book.read_rows(title, header, [*required, *optional])
    return pd.DataFrame(list(rows.values()), list(rows), header.names, dtype="str")
