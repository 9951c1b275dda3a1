"""The SOURCE commands, shared by `python -m ingest`, `distrocast ingest` and `distrocast run`."""

# Readers are imported where they are used, which keeps --help quick.
from collections.abc import Callable
from datetime import datetime
from functools import update_wrapper
from inspect import signature
from pathlib import Path
from typing import Annotated, Any

import typer

from ingest.git.cli import git
from ingest.options import CalendarOption, FreshOption, ReplaceOption, day_option
from ingest.service_cli import archive, changelogs, debian, launchpad, osv, ubuntu
from ingest.simulation.scales import Scale
from warehouse.commands import DatabaseOption, new_app

Command = Callable[..., None]

INGEST_HELP = """Land one SOURCE in the warehouse, in one transaction.

Sources combine. Loading one again replaces its rows, but needs --replace to drop most of a table.
With no SOURCE, loads the demo.
"""


def sources_app(help_text: str = INGEST_HELP, then: Command | None = None) -> typer.Typer:
    """A command for each source. `then` runs once the load is stored, and adds its own options."""
    app = new_app(help=help_text, subcommand_metavar="SOURCE ...")

    def chained(command: Command) -> Command:
        return _followed_by(command, then) if then else command

    @app.callback(invoke_without_command=True)
    def default_to_demo(context: typer.Context, db: DatabaseOption = None) -> None:
        if context.invoked_subcommand is None:
            chained(demo)()

    for command in (demo, git, system, tables, debian, ubuntu, osv, archive, changelogs, launchpad):
        app.command()(chained(command))
    return app


def _followed_by(first: Command, then: Command) -> Command:
    own, added = signature(first), signature(then).parameters

    def both(**options: Any) -> None:
        first(**{name: value for name, value in options.items() if name in own.parameters})
        # Where both have an option, it is the source's. So `system --root` narrows no list, unless
        # --installed asks for that.
        shared = () if options.get("installed") else own.parameters
        then(**{name: options[name] for name in added if name in options and name not in shared})

    # Typer reads a command's options from its signature and its annotations.
    update_wrapper(both, first)
    both.__annotations__ = then.__annotations__ | first.__annotations__
    others = (option for name, option in added.items() if name not in own.parameters)
    both.__dict__["__signature__"] = own.replace(parameters=[*own.parameters.values(), *others])
    return both


def demo(
    scale: Annotated[
        Scale, typer.Option(help="`paper` has 20 releases, 25,000 sources and 280,000 bugs.")
    ] = Scale.SMALL,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same data.")] = 0,
    fresh: FreshOption = False,
    db: DatabaseOption = None,
) -> None:
    """A simulated distribution, to try things out.

    It is written as real indices, changelogs and Launchpad pages, and never mixes with real data.
    """
    from ingest.demo import ingest_demo
    from ingest.landing import landing

    # The same scale and seed bring an earlier demo back, so a smaller one loses nothing.
    with landing(fresh=fresh, replace=True) as transaction:
        ingest_demo(transaction, scale, seed)


def system(
    root: Annotated[
        Path, typer.Option(metavar="DIR|TAR", help="The system's root, or a tar file of it.")
    ] = Path("/"),
    complete_until: Annotated[
        datetime | None,
        day_option(
            "The first day that the changelogs do not cover. Default: a stable release's own "
            "day, else the day after the newest upload.",
        ),
    ] = None,
    calendar: CalendarOption = None,
    replace: ReplaceOption = False,
    fresh: FreshOption = False,
    db: DatabaseOption = None,
) -> None:
    """An installed Debian or Ubuntu system: this one, by default.

    Reads dpkg's status file and the changelogs under usr/share/doc. With no bug tracker loaded,
    the fixes that changelogs name stand in for bugs.
    """
    from ingest.landing import landing
    from ingest.system import ingest_system

    with landing(fresh=fresh, replace=replace) as transaction:
        ingest_system(transaction, root.resolve(), complete_until and complete_until.date())


def tables(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="The folder with the files.")],
    complete_until: Annotated[
        datetime | None,
        day_option(
            "The first day that bugs and uploads do not cover. "
            "Default: the day after each table's newest row, stray dates aside.",
        ),
    ] = None,
    covers_all: Annotated[
        bool,
        typer.Option(
            "--covers-all",
            help="The folder speaks for every loaded package, so one with no row has no bugs or "
            "uploads. Default: only for the packages that it lists, or else names.",
        ),
    ] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN=HEADING",
            help="What a file calls one of the columns, such as `'bug_id=Issue key'` or "
            "`bugs.package=Component/s`. Repeatable.",
        ),
    ] = None,
    replace: ReplaceOption = False,
    fresh: FreshOption = False,
    db: DatabaseOption = None,
) -> None:
    """CSV, gzipped CSV, .xlsx or Parquet files, for any ecosystem.

    Any one table is enough. Columns in brackets are optional. Without `releases`, a release is
    a day or a month such as 2024-07, and with none at all the calendar is half-years.

    - **releases**: release, release_date, (is_lts)
    - **packages**: (release), package, (version, size_bytes, section, maintainer)
    - **dependencies**: (release), package, depends_on
    - **developers**: release, package, developer
    - **uploads**: package, uploaded_at, developer, (email, version, urgency, closed_bug_count)
    - **bugs**: bug_id, package, created_at, (importance, status)
    """
    from ingest.landing import landing
    from ingest.tables import ingest_tables

    with landing(fresh=fresh, replace=replace) as transaction:
        until = complete_until.date() if complete_until else None
        ingest_tables(transaction, directory.resolve(), until, covers_all, column or ())
