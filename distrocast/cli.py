"""The `distrocast` command."""

from datetime import datetime
from importlib import import_module
from typing import Annotated

import typer

from distrocast.answers.history import changes, scorecard
from distrocast.answers.lists import print_summary
from distrocast.answers.options import Filters, FormatOption, InstalledOption, RootOption
from distrocast.answers.package import package
from distrocast.answers.people import developer, developers
from distrocast.answers.plan import plan
from distrocast.answers.rankings import attention, bugs
from distrocast.people.command import people, warn_of_unmatched_opt_outs
from distrocast.publish import export, report
from distrocast.sql import run_sql
from distrocast.status import print_status
from distrocast.uncounted import note_uncounted
from ingest.cli import sources_app
from ingest.options import day_option
from ml.evaluate import evaluate
from warehouse import dbt
from warehouse.commands import DatabaseOption, new_app, run_app
from warehouse.terminal import Format, note
from warehouse.threads import background

_RUN_HELP = """The main job: load a SOURCE, build, forecast, print the tops and write the report.

With no SOURCE, runs the demo. To combine sources, `ingest` the others first.
"""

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

app = new_app(no_args_is_help=True)


@app.callback()
def distrocast(db: DatabaseOption = None) -> None:
    """Forecast which packages of a distribution will draw bugs, and who should work on them.

    Start with one of these:

    - `distrocast run demo` for a simulated distribution
    - `distrocast run system` for the Debian or Ubuntu system that you are on
    - `distrocast run debian` for Debian today, from its archive and its database
    - `distrocast run ubuntu` for recent Ubuntu releases, from Ubuntu's own services
    - `distrocast run tables DIR` for your own CSV or Parquet files

    Then ask with `attention`, `package NAME` or `sql`, and check the accuracy with `evaluate`.
    """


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
    if dbt.build(
        paper=paper, as_of=as_of and as_of.date(), signal=signal, full_refresh=full_refresh
    ):
        note("Built the models, and their data tests pass.")
        note_uncounted()
    else:
        note("The models are up to date.")
    warn_of_unmatched_opt_outs()


def forecast(
    installed: InstalledOption = False, root: RootOption = None, db: DatabaseOption = None
) -> None:
    """Predict bugs and developers for the six months from the present.

    Writes ml.bug_forecast, ml.developer_forecast and ml.upload_forecast, and prints the top lists.
    """
    from ml.outlook import run_forecasts

    run_forecasts()
    print_summary(Filters(installed=installed, root=root))


def status(db: DatabaseOption = None) -> None:
    """Show what is loaded, what is missing, what was not counted, and what to run next."""
    print_status()


def sql(
    query: Annotated[
        str | None, typer.Argument(metavar="[QUERY]", help="Default: read standard input.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
    db: DatabaseOption = None,
) -> None:
    """Query the warehouse, read-only. In a terminal and with no QUERY, opens a prompt.

    - `distrocast sql "from marts.fct_package_releases order by bug_count desc limit 10"`
    - `distrocast sql "select table_name, column_name, comment from duckdb_columns()"`
    """
    run_sql(query, output_format)


def _build_and_forecast(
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
        dbt.build(as_of=as_of and as_of.date(), signal=signal)
        imported.result()
    note_uncounted()
    warn_of_unmatched_opt_outs()
    forecast(installed, root)
    report(installed=installed, root=root)


app.add_typer(sources_app(_RUN_HELP, _build_and_forecast), name="run", rich_help_panel="Start here")
app.add_typer(sources_app(), name="ingest", rich_help_panel="Step by step")
for step in (people, build, forecast, evaluate):
    app.command(rich_help_panel="Step by step")(step)
for question in (attention, plan, bugs, developers, developer, package, changes, scorecard):
    app.command(rich_help_panel="Ask")(question)
for view in (status, sql):
    app.command(rich_help_panel="Ask")(view)
for output in (report, export):
    app.command(rich_help_panel="Share")(output)


def main() -> None:
    run_app(app)
