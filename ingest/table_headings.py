"""Reads a table whose headings are a tracker's own, as --column maps them to ours."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import pandas as pd

from ingest.formats.headers import column_name
from ingest.formats.quotes import Landmark
from ingest.formats.sheets import read_sheet
from warehouse.errors import UserError

# For each of our columns that a file calls something else, its heading there.
Headings = Mapping[str, str]


def parse_headings(
    options: Sequence[str], columns: Mapping[str, Collection[str]]
) -> dict[str, Headings]:
    """The headings of each table in `columns`, from options such as `bugs.package=Component/s`."""
    headings: dict[str, dict[str, str]] = {table: {} for table in columns}
    for option in options:
        ours, _, theirs = option.partition("=")
        table, _, name = ours.strip().lower().rpartition(".")
        tables = [one for one in columns if name in columns[one] and table in ("", one)]
        if not tables or not column_name(theirs):
            known = "; ".join(f"{one}: {', '.join(names)}" for one, names in columns.items())
            raise UserError(
                f"--column {option}: write COLUMN=HEADING, with a column of a table in the "
                f"folder ({known})."
            )
        if len(tables) > 1:
            choices = " or ".join(f"{one}.{name}" for one in tables)
            raise UserError(f"--column {option}: several tables have it. Write {choices}.")
        if name in headings[tables[0]]:
            raise UserError(f"--column {option}: {name} already has a heading.")
        headings[tables[0]][name] = column_name(theirs)
    return dict(headings)


def read_mapped(
    content: bytes,
    path: Path,
    required: Sequence[str],
    optional: Sequence[str],
    landmark: Landmark,
    headings: Headings,
) -> pd.DataFrame:
    """As read_sheet. A bug whose mapped `package` lists several has a row for each."""
    theirs = {name: headings.get(name, name) for name in (*required, *optional)}
    needed = [theirs[name] for name in theirs if name in required or name in headings]
    is_listing = "bug_id" in required and "package" in headings
    sheet = read_sheet(
        content,
        path,
        list(dict.fromkeys(needed)),
        [heading for heading in theirs.values() if heading not in needed],
        landmark._replace(column=theirs[landmark.column]),
        joined=theirs["package"] if is_listing else None,
    )
    sheet = sheet[list(theirs.values())].set_axis(list(theirs), axis="columns")
    if not is_listing:
        return sheet
    names = sheet["package"].str.findall(r"[^,;\s](?:[^,;]*[^,;\s])?")
    rows = sheet.assign(package=names.map(lambda found: sorted(set(found)))).explode("package")
    return rows.fillna("").astype("str")
