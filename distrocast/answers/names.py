"""Finds the package or person that somebody means."""

from collections.abc import Sequence
from difflib import get_close_matches

from warehouse.connection import Connection, fetch_column
from warehouse.errors import UserError
from warehouse.terminal import note

_SUGGESTION_COUNT = 5


def source_packages(connection: Connection, names: Sequence[str]) -> dict[str, str]:
    """The source package for each name that has one: itself, in any case, or its binary's."""
    query = """
        with known as (
            select package as name, package, 1 as precedence from reports.rpt_packages
            union all
            select binary_name, arg_max(package, release_index), 2
            from marts.fct_binaries join marts.dim_releases using (release)
            where lower(binary_name) in (select lower(unnest($names)))
            group by binary_name
        )
        select wanted, first(package order by precedence, name != wanted, package)
        from unnest($names::varchar[]) as names (wanted) join known on lower(name) = lower(wanted)
        group by wanted
    """
    return dict(connection.execute(query, {"names": list(names)}).fetchall())


def find_package(connection: Connection, name: str) -> str:
    if package := source_packages(connection, [name]).get(name):
        if package.lower() != name.lower():
            note(f"{name} is built from the source package {package}.")
        return package
    known = fetch_column(connection, "select package from reports.rpt_packages order by 1")
    raise UserError(f"There is no package {name}.{_suggestions(name, known)}")


def find_developer(connection: Connection, name: str) -> str:
    """By display name, else by any name or address that only one person has signed with."""
    query = """
        with spellings as (
            select developer, unnest(list_concat([developer], signed_names, emails)) as spelling
            from marts.dim_developers semi join reports.rpt_developers using (developer)
        )
        select distinct developer from spellings
        where lower(strip_accents(spelling)) = lower(strip_accents(?))
        order by developer
    """
    found = fetch_column(connection, query, name)
    if name in found or len(found) == 1:
        return name if name in found else str(found[0])
    if found:
        raise UserError(f"{name} could be {' or '.join(found)}.")
    known = fetch_column(connection, "select developer from reports.rpt_developers order by 1")
    raise UserError(f"There is no developer {name}.{_suggestions(name, known)}")


def _suggestions(name: str, known: Sequence[str]) -> str:
    by_lower_case = {each.lower(): each for each in known}
    close = get_close_matches(name.lower(), by_lower_case, 3, cutoff=0.7)
    containing = sorted((each for each in by_lower_case if name.lower() in each), key=len)
    names = [by_lower_case[each] for each in dict.fromkeys(close + containing)]
    return f" Did you mean {' or '.join(names[:_SUGGESTION_COUNT])}?" if names else ""
