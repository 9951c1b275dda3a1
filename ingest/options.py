"""The options that several SOURCE commands take."""

import os
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

CALENDAR_VARIABLE = "DISTROCAST_CALENDAR"


def _use_calendar(path: Path | None) -> None:
    if path is not None:
        os.environ[CALENDAR_VARIABLE] = str(path)


def day_option(help_text: str) -> Any:
    return typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help=help_text)


FreshOption = Annotated[
    bool, typer.Option("--fresh", help="First drop every load, and the past forecasts.")
]
ReplaceOption = Annotated[
    bool,
    typer.Option(
        "--replace",
        help="Replace this source's earlier load even if a table loses over half of its rows.",
    ),
]
CalendarOption = Annotated[
    Path | None,
    typer.Option(
        callback=_use_calendar,
        metavar="FILE",
        help="Releases to add to the built-in calendar, or to correct in it: a table with "
        "distribution, release, release_date and, optionally, is_lts. "
        f"Default: ${CALENDAR_VARIABLE}.",
    ),
]
CacheOption = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Where downloads are kept. Default: distrocast-cache, by the warehouse."
    ),
]
OfflineOption = Annotated[
    bool, typer.Option("--offline", help="Send no request, and load what the cache holds.")
]
ComponentsOption = Annotated[str, typer.Option(metavar="a,b", help="Such as main,universe.")]
ArchitectureOption = Annotated[str, typer.Option(help="Whose binaries to read.")]
MirrorOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="URL|DIR",
        help="What holds dists/. Repeat it to try several in turn. "
        "Default: Ubuntu's archive (Debian's for `debian`), then that of its old releases.",
    ),
]
SinceOption = Annotated[
    datetime | None, day_option("The first day of bugs. Default: that of the first release loaded.")
]
UntilOption = Annotated[
    datetime | None,
    day_option(
        "The day after the last day of bugs. "
        "Default: six months after the last release loaded, or today if that is sooner."
    ),
]
