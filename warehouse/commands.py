"""What the command lines of distrocast, ingest and ml have in common."""

import gc
import io
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from warehouse.errors import UserError
from warehouse.faults import faults_as_user_errors
from warehouse.memory import with_memory_advice
from warehouse.paths import DATABASE_VARIABLE, choose_database
from warehouse.terminal import note

_INTERRUPTED = 130

DatabaseOption = Annotated[
    Path | None,
    typer.Option(
        "--db",
        callback=choose_database,
        metavar="FILE",
        help=f"The warehouse. Default: ${DATABASE_VARIABLE}, else data/distrocast.duckdb.",
    ),
]


def new_app(**settings: Any) -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
        **settings,
    )


def run_app(app: typer.Typer) -> None:
    # Rows and imports make many objects and few cycles, so frequent collections only cost time.
    gc.set_threshold(100_000)
    # CSV and JSON are UTF-8 in every locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with faults_as_user_errors():
            app()
    except UserError as error:
        note(f"Error: {with_memory_advice(str(error))}", "red")
        _fail(1)
    except SystemExit as stop:
        if stop.code == _INTERRUPTED:
            _fail(_INTERRUPTED)
        raise
    finally:
        # Python would look all objects over before it exits, which takes an eighth of a look-up.
        gc.freeze()


def _fail(status: int) -> NoReturn:
    # Python would wait for a fit in another thread, whose result nobody will read.
    if threading.active_count() > 1:
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)


def run_command(command: Callable[..., None]) -> None:
    app = new_app()
    app.command()(command)
    run_app(app)


def split_list(text: str | None) -> list[str]:
    """The distinct items of a comma list, in order."""
    return list(dict.fromkeys(filter(None, map(str.strip, (text or "").split(",")))))
