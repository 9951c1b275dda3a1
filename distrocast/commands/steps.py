"""`distrocast build`, `distrocast forecast`, and what `distrocast run` does after its load."""

from datetime import datetime
from importlib import import_module
from typing import Annotated

import typer

import distrocast
from distrocast.answers.filters import Filters
from distrocast.commands.lists import print_summary
from distrocast.commands.options import InstalledOption, RootOption
from distrocast.uncounted import note_uncounted
from ingest.options import day_option
from warehouse import dbt
from warehouse.commands import DatabaseOption
from warehouse.terminal import note
from warehouse.threads import background

AsOfOption = Annotated[
    datetime | None,
    day_option("Answer as of this day, leaving out all that is dated then or later."),
]
SignalOption = Annotated[
    dbt.Signal | None,
    typer.Option(
        help="What counts as a bug: a tracker's reports, OSV's vulnerabilities, or the fixes that "
        "uploads name. Default: the first two, and fixes for a package that has neither."
    ),
]


def build(
    paper: Annotated[
        bool,
        typer.Option(
            "--paper",
            help="Use the paper's definitions: no LTS releases, and a package's developer is the "
            "signer of the version that shipped.",
        ),
    ] = False,
    as_of: AsOfOption = None,
    signal: SignalOption = None,
    full_refresh: Annotated[
        bool, typer.Option("--full-refresh", help="Build even if nothing has changed.")
    ] = False,
    db: DatabaseOption = None,
) -> None:
    """Refresh the models from what is loaded, and run their data tests.

    It does nothing if the loads, the project's files and the settings are those of the last build.
    In a checkout, `dbt build` always builds, and also runs the unit tests.
    """
    has_built = distrocast.open().build(
        paper=paper, as_of=as_of, signal=signal, full_refresh=full_refresh
    )
    note(
        "Built the models, and their data tests pass."
        if has_built
        else "The models are up to date."
    )


def forecast(
    installed: InstalledOption = False, root: RootOption = None, db: DatabaseOption = None
) -> None:
    """Predict bugs and developers for the six months from the present.

    Writes ml.bug_forecast, ml.developer_forecast and ml.upload_forecast, and prints the top lists.
    """
    distrocast.open().forecast()
    print_summary(Filters(installed=installed, root=root))


def build_and_forecast(
    as_of: AsOfOption = None,
    signal: SignalOption = None,
    installed: InstalledOption = False,
    root: RootOption = None,
) -> None:
    from ingest.system import refuse_bare_system

    refuse_bare_system()
    # dbt starts on one core, which leaves time for the slow imports of the forecast.
    with background() as pool:
        imported = pool.submit(import_module, "ml.outlook")
        if not distrocast.open().build(as_of=as_of, signal=signal):
            note_uncounted()
        imported.result()
    forecast(installed, root)
    distrocast.open().report(installed=installed, root=root)
