"""The `distrocast` command."""

import sys
from importlib import import_module

import typer

from warehouse.commands import DatabaseOption, new_app, run_app

# Each command's module, by the panel of --help that lists it.
_COMMANDS = {
    "Step by step": {
        "people": "distrocast.people.command",
        "build": "distrocast.commands.steps",
        "forecast": "distrocast.commands.steps",
        "evaluate": "ml.evaluate",
    },
    "Ask": {
        "attention": "distrocast.commands.rankings",
        "plan": "distrocast.commands.plan",
        "bugs": "distrocast.commands.rankings",
        "developers": "distrocast.commands.people",
        "developer": "distrocast.commands.people",
        "package": "distrocast.commands.package",
        "changes": "distrocast.commands.history",
        "scorecard": "distrocast.commands.history",
        "status": "distrocast.status",
        "sql": "distrocast.commands.sql",
    },
    "Share": {"report": "distrocast.commands.publish", "export": "distrocast.commands.publish"},
}
_RUN_HELP = """The main job: load a SOURCE, build, forecast, print the tops and write the report.

With no SOURCE, runs the demo. To combine sources, `ingest` the others first.
"""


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


def main() -> None:
    app = new_app(no_args_is_help=True)
    app.callback()(distrocast)
    # Setting up every command takes as long as a look-up, so one that is named gets only itself.
    named = {name for commands in _COMMANDS.values() for name in commands} & set(sys.argv[1:2])
    if not named:
        _add_sources(app)
    for panel, commands in _COMMANDS.items():
        for name, module in commands.items():
            if name in named or not named:
                app.command(rich_help_panel=panel)(getattr(import_module(module), name))
    run_app(app)


def _add_sources(app: typer.Typer) -> None:
    from distrocast.commands.steps import build_and_forecast
    from ingest.cli import sources_app

    run = sources_app(_RUN_HELP, build_and_forecast)
    app.add_typer(run, name="run", rich_help_panel="Start here")
    app.add_typer(sources_app(), name="ingest", rich_help_panel="Step by step")
