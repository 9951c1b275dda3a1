"""The `distrocast people` command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from distrocast.people.rows import (
    ALIASES,
    OPT_OUTS,
    SIGNER_RULES,
    TABLES,
    Row,
    Table,
    read_rows,
    typed_opt_outs,
)
from distrocast.people.store import add_rows, remove_rows, unmatched_opt_outs
from warehouse.commands import DatabaseOption
from warehouse.connection import (
    FORMAT_VERSION,
    columns_and_rows,
    format_version,
    is_warehouse,
    reading,
    writing,
)
from warehouse.errors import UserError
from warehouse.terminal import note, print_rows, say


def _file_option(table: Table) -> Any:
    return typer.Option(metavar="FILE", help=f"Add rows of {', '.join(table.columns)}.")


def _person_option(text: str) -> Any:
    return typer.Option(metavar="PERSON", help=text)


def people(
    opt_out: Annotated[list[str] | None, _person_option("Never suggest this person.")] = None,
    opt_outs: Annotated[list[Path] | None, _file_option(OPT_OUTS)] = None,
    aliases: Annotated[list[Path] | None, _file_option(ALIASES)] = None,
    signer_rules: Annotated[list[Path] | None, _file_option(SIGNER_RULES)] = None,
    remove_opt_out: Annotated[list[str] | None, _person_option("Withdraw an opt-out.")] = None,
    remove_alias: Annotated[list[str] | None, _person_option("Withdraw an alias.")] = None,
    remove_signer_rule: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Withdraw a signer rule.")
    ] = None,
    db: DatabaseOption = None,
) -> None:
    """Store opt-outs, aliases and signer rules. With no options, show those that are stored.

    They are kept in the warehouse, through every load and build, until you remove them. A PERSON
    is a name, an address or `Name <address>`. Every option can be repeated.

    - An opt-out keeps a person out of suggestions.
    - An alias says that a name, an address or the pair belongs to `developer`.
    - A signer rule says that a `name` or `email` that matches a regular expression is a `bot`, a
      `team` or a `person`, or is `generic` and identifies nobody.
    """
    additions = [(OPT_OUTS, typed_opt_outs(opt_out))] if opt_out else []
    for table, paths in zip(TABLES, (opt_outs, aliases, signer_rules), strict=True):
        additions += [(table, read_rows(table, path)) for path in paths or ()]
    removals = [
        (table, text)
        for table, texts in zip(
            TABLES, (remove_opt_out, remove_alias, remove_signer_rule), strict=True
        )
        for text in texts or ()
    ]
    if additions or removals:
        _change(additions, removals)
    elif is_warehouse():
        _show()
    else:
        say("No opt-outs, aliases or signer rules are stored.")
        return
    warn_of_unmatched_opt_outs()


def warn_of_unmatched_opt_outs() -> None:
    """A misspelt opt-out protects nobody."""
    with reading() as connection:
        if format_version(connection) == FORMAT_VERSION:
            for person in unmatched_opt_outs(connection) or ():
                note(f"The opt-out of {person} matches nobody in the last build.", "yellow")


def _change(additions: list[tuple[Table, list[Row]]], removals: list[tuple[Table, str]]) -> None:
    lines, has_changed = [], bool(removals)
    with writing() as connection:
        for table, text in removals:
            count, projects = remove_rows(connection, table, text)
            lines.append(f"{table.title}: {count:,} removed.")
            lines += [
                f"A build from {project} stores it again, unless you delete it from the seed there."
                for project in sorted(projects)
            ]
        for table, rows in additions:
            count = add_rows(connection, table, rows)
            has_changed |= count > 0
            lines.append(f"{table.title}: {count:,} stored, {len(rows) - count:,} already there.")
    if has_changed:
        lines.append("To apply this, run `distrocast build` and then `distrocast forecast`.")
    note("\n".join(lines))


def _show() -> None:
    with reading() as connection:
        if format_version(connection) < FORMAT_VERSION:
            raise UserError("This warehouse has an older format. Run `distrocast build` first.")
        for table in TABLES:
            result = connection.execute(f"from people.{table.name} order by all")
            columns, rows = columns_and_rows(result)
            if rows:
                print_rows(columns, rows, title=table.title)
            else:
                say(f"\n{table.title}: none.")
