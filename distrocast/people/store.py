"""Reads and changes the schema people."""

from distrocast.people.rows import SIGNER_RULES, Row, Table, row_key, split_signature
from warehouse.connection import Connection, columns_and_rows, fetch_column, table_names
from warehouse.errors import UserError
from warehouse.macros import render_macro

# The origins that are not the directory of a project.
_COMMAND, _MIGRATION = "command", "format 1"


def add_rows(connection: Connection, table: Table, rows: list[Row]) -> int:
    """Returns how many were new or different. No other row is dropped."""
    earlier = {
        row_key(table, row): (row_id, row)
        for row_id, row in _stored(connection, table).items()
        if row["origin"] in (_COMMAND, _MIGRATION)
    }
    count = 0
    for row in rows:
        row_id, old = earlier.get(row_key(table, row), (None, {}))
        new = row | {"reason": row["reason"] or old.get("reason"), "origin": _COMMAND}
        if new != old:
            connection.execute(f"delete from people.{table.name} where rowid = ?", [row_id])
            connection.execute(f"insert into people.{table.name} by name select unnest(?)", [new])
            count += 1
    if count:
        _record_change(connection)
    return count


def remove_rows(connection: Connection, table: Table, text: str) -> tuple[int, set[str]]:
    """Returns how many rows had that name, address or pattern, and the projects that gave any."""
    wanted = {"field": None, "pattern": text} if table is SIGNER_RULES else split_signature(text)
    key = row_key(table, wanted)
    found = {
        row_id: str(row["origin"])
        for row_id, row in _stored(connection, table).items()
        if any(key) and all(a in ("", b) for a, b in zip(key, row_key(table, row), strict=True))
    }
    if not found:
        raise UserError(
            f"None of the {table.title.lower()} has {text!r}, so nothing was changed. "
            "`distrocast people` lists them."
        )
    connection.execute(f"delete from people.{table.name} where rowid in ?", [list(found)])
    _record_change(connection)
    return len(found), set(found.values()) - {_COMMAND, _MIGRATION}


def unmatched_opt_outs(connection: Connection) -> list[str] | None:
    """Those that name no signer or maintainer of the last build. None if there is no build."""
    if "dim_developers" not in table_names(connection, "marts"):
        return None
    files = ["sql/name_key.sql", "sql/signatures.sql"]
    name = render_macro(
        "bare_name", render_macro("maintainer_name", "maintainer", files=files), files=files
    )
    email = render_macro("signature_email", "maintainer", files=files)
    given, signed, declared = (
        render_macro("opt_out_keys", *lists, files=files)
        for lists in (
            ("[name]", "[email]"),
            ("list_append(signed_names, developer)", "emails"),
            (f"[{name}]", f"[{email}]"),
        )
    )
    query = f"""
        select distinct concat_ws(' ', name, '<' || email || '>') from people.opt_outs
        where list_has_any({given}, list_concat(
            (select flatten(list({signed})) from marts.dim_developers),
            (select flatten(list({declared})) from (
                select distinct maintainer from marts.fct_package_releases
            ))
        )) is not true
        order by 1
    """
    return fetch_column(connection, query)


def _stored(connection: Connection, table: Table) -> dict[int, Row]:
    columns, rows = columns_and_rows(
        connection.execute(f"select rowid, * from people.{table.name}")
    )
    return {row_id: dict(zip(columns[1:], cells, strict=True)) for row_id, *cells in rows}


def _record_change(connection: Connection) -> None:
    """This outdates the build and its forecast, as a load does."""
    connection.execute("insert into people.changes (changed_at) values (now())")
