"""The options that the lists share, and the filters for "my packages"."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from distrocast.answers.names import source_packages
from ingest.formats.names import read_names
from warehouse.commands import split_list
from warehouse.connection import Connection
from warehouse.terminal import Format, note

_TABLE_ROW_COUNT = 25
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


def _filter(metavar: str, help_text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help_text, rich_help_panel="My packages")


FormatOption = Annotated[Format, typer.Option("--format", help="csv and json are for programs.")]
LimitOption = Annotated[
    int | None,
    typer.Option(
        min=1, max=10**9, help="How many rows. Default: 25 in a table, all in csv and json."
    ),
]
PackageArgument = Annotated[
    str, typer.Argument(metavar="PACKAGE", help="A source package, or one of its binaries.")
]
WithoutOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="What if this person leaves? May be given again."),
]
MaintainerOption = Annotated[
    str | None,
    _filter("TEXT", "Part of the Maintainer's name or address.", "--maintainer", "--team"),
]
ComponentOption = Annotated[str | None, _filter("a,b", "Such as main.")]
SectionOption = Annotated[str | None, _filter("a,b", "Such as libs,python.")]
PatternOption = Annotated[str | None, _filter("GLOB", "Such as 'python-*'.", "--name")]
NamesOption = Annotated[
    Path | None,
    _filter(
        "FILE",
        "Source or binary names: one to a line, a table's `package` column, or `dpkg -l`.",
        "--packages",
    ),
]
InstalledOption = Annotated[
    bool,
    typer.Option(
        "--installed",
        help="Only what is installed on this system, or under --root.",
        rich_help_panel="My packages",
    ),
]
RootOption = Annotated[
    Path | None,
    typer.Option(
        exists=True,
        metavar="DIR|TAR",
        help="The root of a system that uses dpkg or apk, or a tar file of it.",
        rich_help_panel="My packages",
    ),
]


def row_limit(limit: int | None, output_format: Format) -> int | None:
    return limit or (_TABLE_ROW_COUNT if output_format is Format.TABLE else None)


@dataclass(frozen=True)
class Filters:
    """A package must pass all that are given. Letter case does not matter."""

    maintainer: str | None = None
    component: str | None = None
    section: str | None = None
    pattern: str | None = None
    names_file: Path | None = None
    installed: bool = False
    # Implies `installed`.
    root: Path | None = None

    def condition(self, connection: Connection) -> tuple[str, list[object]]:
        """SQL that tests the column `package`, and its parameters."""
        tests: dict[str, object] = {}
        if self.maintainer:
            tests[_HAS_MAINTAINER] = self.maintainer
        if self.component:
            tests["lower(component) in ?"] = split_list(self.component.lower())
        if self.section:
            # Outside main, a section is written universe/libs.
            sections = "[lower(section), split_part(lower(section), '/', -1)]"
            tests[f"list_has_any({sections}, ?)"] = split_list(self.section.lower())
        if self.pattern:
            tests["lower(package) glob ?"] = self.pattern.lower()
        if self.names_file:
            names = _read_names(connection, self.names_file)
            tests["package in (select unnest(?::varchar[]))"] = names
        if self.installed or self.root:
            present = _installed_packages(connection, self.root or Path("/"))
            tests["package in (select * from unnest(?::varchar[]))"] = present
        if not tests:
            return "true", []
        packages = "select package from reports.rpt_packages"
        return f"package in ({packages} where {' and '.join(tests)})", list(tests.values())


def _read_names(connection: Connection, path: Path) -> list[str]:
    names = read_names(path, partial(source_packages, connection))
    sources = source_packages(connection, names)
    if unknown := [name for name in names if name not in sources]:
        note(f"{path} names no known package in: {', '.join(unknown)}.", "yellow")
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
