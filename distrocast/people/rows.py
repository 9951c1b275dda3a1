"""Reads opt-outs, aliases and signer rules from what the user gives, and checks them."""

import re
from dataclasses import dataclass
from pathlib import Path

import duckdb

from warehouse.errors import UserError
from warehouse.macros import render_macro

Row = dict[str, str | None]

_SIGNATURE = re.compile(r"(.*?)\s*<?([^\s<>]+@[^\s<>]+)>?")


@dataclass(frozen=True)
class Table:
    """A table of the schema people. A new row replaces the one that has the same `key`."""

    name: str
    title: str
    key: tuple[str, ...]
    columns: tuple[str, ...]
    # A file's header must have all the columns of one of these.
    headers: tuple[tuple[str, ...], ...]


OPT_OUTS = Table(
    "opt_outs", "Opt-outs", ("name", "email"), ("name", "email", "reason"), (("name",), ("email",))
)
ALIASES = Table(
    "aliases",
    "Aliases",
    ("name", "email"),
    ("name", "email", "developer", "reason"),
    (("developer",),),
)
SIGNER_RULES = Table(
    "signer_rules",
    "Signer rules",
    ("field", "pattern"),
    ("field", "pattern", "verdict", "reason"),
    (("field", "pattern", "verdict"),),
)
TABLES = (OPT_OUTS, ALIASES, SIGNER_RULES)


def split_signature(text: str) -> Row:
    """A name, an address, or `Name <address>`."""
    match = _SIGNATURE.fullmatch(text.strip())
    name, email = match.groups() if match else (text.strip(), None)
    return {"name": name or None, "email": email}


def typed_opt_outs(texts: list[str]) -> list[Row]:
    rows = {f"--opt-out {text!r}": split_signature(text) | {"reason": None} for text in texts}
    return _checked(OPT_OUTS, rows)


def read_rows(table: Table, path: Path) -> list[Row]:
    rows = {}
    for number, cells in _read_cells(table, path).items():
        row: Row = {column: cells[column] or None for column in table.columns}
        if row.get("name") and not row["email"]:
            row |= split_signature(cells["name"])
        elif "<" in cells.get("email", ""):
            row["email"] = split_signature(cells["email"])["email"] or row["email"]
        if table is SIGNER_RULES:
            row |= {column: cells[column].lower() for column in ("field", "verdict")}
        rows[f"{path}, row {number}"] = row
    return _checked(table, rows)


def _read_cells(table: Table, path: Path) -> dict[object, dict[str, str]]:
    # Here, so that other commands do not wait for pandas.
    from ingest.files import read_unpacked
    from ingest.formats.quotes import Landmark
    from ingest.formats.sheets import read_sheet

    content, errors = read_unpacked(path), []
    for required in table.headers:
        optional = [column for column in table.columns if column not in required]
        try:
            # Any text may be a name, so a row is told by its number of cells alone.
            landmark = Landmark(required[0], lambda _: True)
            sheet = read_sheet(content, path, required, optional, landmark=landmark)
        except UserError as error:
            errors.append(error)
        else:
            return {number: dict(cells) for number, cells in sheet.iterrows()}
    # A fault in a row says more than the lack of a column that the file can do without.
    raise min(errors, key=lambda error: "has no column" in str(error))


def _checked(table: Table, rows: dict[str, Row]) -> list[Row]:
    """`rows` are keyed by where they were given."""
    # Here, so that other commands do not wait for it.
    import pyarrow as pa

    schema = pa.schema([(column, pa.string()) for column in table.columns])
    with duckdb.connect() as connection:
        given = connection.from_arrow(pa.Table.from_pylist(list(rows.values()), schema))
        faults = given.project(render_macro("people_row_fault", table.name)).fetchall()
    first_places: dict[tuple[str, ...], str] = {}
    for (place, row), (fault,) in zip(rows.items(), faults, strict=True):
        first = first_places.setdefault(row_key(table, row), place)
        if not fault and any(row.get(c) != rows[first].get(c) for c in ("developer", "verdict")):
            fault = f"it contradicts {first}"
        if fault:
            raise UserError(f"{place}: {fault}. Nothing was changed.")
    return [rows[place] for place in first_places.values()]


def row_key(table: Table, row: Row) -> tuple[str, ...]:
    """Case matters only in a pattern, where `\\s` is not `\\S`."""
    cells = (row[column] or "" for column in table.key)
    return tuple(cells if table is SIGNER_RULES else map(str.lower, cells))
