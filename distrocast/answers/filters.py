"""The filters for "my packages"."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypedDict

from distrocast.answers.names import source_packages
from distrocast.arguments import PathLike, as_list, as_text
from warehouse.connection import Connection
from warehouse.errors import UserError
from warehouse.terminal import note

_NAMED_COUNT = 10
# By any spelling of the name, or any address that goes with it.
_HAS_MAINTAINER = """package in (
    select package from intermediate.int_package_states join (
        select maintainer from intermediate.int_maintainers
        qualify bool_or(contains(
            lower(strip_accents(concat_ws(' ', maintainer, maintainer_name))),
            lower(strip_accents(?))
        )) over (partition by coalesce(maintainer_name, maintainer))
    ) using (maintainer)
)"""


class Condition(NamedTuple):
    """A test of the column `package`."""

    sql: str = "true"
    parameters: tuple[object, ...] = ()


class FilterArguments(TypedDict, total=False):
    """The fields of Filters, for the signatures of the Python API."""

    maintainer: str | None
    team: str | None
    component: str | Iterable[str] | None
    section: str | Iterable[str] | None
    name: str | None
    packages: PathLike | Iterable[str] | None
    installed: bool
    root: PathLike | None


@dataclass(frozen=True)
class Filters:
    """A package must pass all that are given. Letter case does not matter."""

    maintainer: str | None = None
    component: str | Iterable[str] | None = None
    section: str | Iterable[str] | None = None
    # A glob.
    name: str | None = None
    # A file of names, or the names themselves.
    packages: PathLike | Iterable[str] | None = None
    installed: bool = False
    # Implies `installed`.
    root: PathLike | None = None
    # Another word for `maintainer`.
    team: str | None = None

    def condition(self, connection: Connection) -> Condition:
        tests: dict[str, object] = {}
        if self.maintainer and self.team:
            raise UserError("team is another word for maintainer. Give one of them.")
        if maintainer := self.maintainer or self.team:
            tests[_HAS_MAINTAINER] = as_text("maintainer", maintainer)
        if (components := _lower_case("component", self.component)) is not None:
            tests["list_contains(?::varchar[], lower(component))"] = components
        if (sections := _lower_case("section", self.section)) is not None:
            # Outside main, a section is written universe/libs.
            spellings = "[lower(section), split_part(lower(section), '/', -1)]"
            tests[f"list_has_any({spellings}, ?::varchar[])"] = sections
        if self.name:
            tests["lower(package) glob ?"] = as_text("name", self.name).lower()
        if self.packages is not None:
            named = _named_packages(connection, self.packages)
            tests["package in (select unnest(?::varchar[]))"] = named
        if self.installed or self.root:
            present = _installed_packages(connection, Path(self.root or "/"))
            tests["package in (select * from unnest(?::varchar[]))"] = present
        if not tests:
            return Condition()
        packages = "select package from reports.rpt_packages"
        return Condition(f"package in ({packages} where {' and '.join(tests)})", (*tests.values(),))


def _lower_case(name: str, items: str | Iterable[str] | None) -> list[str] | None:
    """Blank text is no filter, but an empty list is one that nothing passes."""
    if isinstance(items, str):
        return _lower_case(name, items.split(",")) if items else None
    return None if items is None else [item.strip().lower() for item in as_list(name, items)]


def _named_packages(connection: Connection, packages: PathLike | Iterable[str]) -> list[str]:
    if isinstance(packages, str | os.PathLike):
        from ingest.formats.names import read_names

        origin = os.fspath(packages)
        names = read_names(Path(origin), partial(source_packages, connection))
    else:
        origin, names = "The list", as_list("packages", packages)
    sources = source_packages(connection, names)
    if unknown := [name for name in names if name not in sources]:
        note(f"{origin} names no known package in: {', '.join(unknown)}.", "yellow")
    return list(sources.values())


def _installed_packages(connection: Connection, root: Path) -> list[str]:
    # Its reader takes a while to import.
    from ingest.installed import installed_sources

    sources = installed_sources(root)
    known = source_packages(connection, [*{*sources, *sources.values()}])
    # A source that has been renamed since is found by its binaries.
    found: dict[str, set[str]] = {}
    for binary, source in sources.items():
        package = known.get(source) or known.get(binary)
        found.setdefault(source, set()).update([package] if package else [])
    unknown = sorted(source for source, packages in found.items() if not packages)
    more = f", and {len(unknown) - _NAMED_COUNT:,} more" if unknown[_NAMED_COUNT:] else ""
    note(
        f"{len(found) - len(unknown):,} of the {len(found):,} source packages installed in {root} "
        "are in the warehouse."
        + (f" Not in it: {', '.join(unknown[:_NAMED_COUNT])}{more}." if unknown else ""),
        "yellow" if unknown else "dim",
    )
    return sorted(set().union(*found.values()))
