"""The options that the lists share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from distrocast.arguments import MAX_COUNT
from warehouse.terminal import Format

_TABLE_ROW_COUNT = 25


def _filter(metavar: str, help_text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help_text, rich_help_panel="My packages")


FormatOption = Annotated[Format, typer.Option("--format", help="csv and json are for programs.")]
LimitOption = Annotated[
    int | None,
    typer.Option(
        min=1, max=MAX_COUNT, help="How many rows. Default: 25 in a table, all in csv and json."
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
