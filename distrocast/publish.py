"""The commands that write files to hand on. Their work is imported late, to keep --help quick."""

from pathlib import Path
from typing import Annotated

import typer

from distrocast.answers.options import Filters, InstalledOption, RootOption
from warehouse.commands import DatabaseOption

PseudonymizeOption = Annotated[
    bool,
    typer.Option(
        "--pseudonymize",
        help="Replace every name with a label such as Person 12, drawn afresh each time.",
    ),
]


def report(
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Default: NAME.html beside the warehouse, or NAME.pseudonymized.html. "
            "Only an earlier report is ever replaced.",
        ),
    ] = None,
    pseudonymize: PseudonymizeOption = False,
    installed: InstalledOption = False,
    root: RootOption = None,
    db: DatabaseOption = None,
) -> None:
    """Write the forecasts as one HTML file that works offline and shows no email address."""
    from distrocast.report.document import default_path, write_report

    path = output or default_path(pseudonymize=pseudonymize)
    write_report(path, Filters(installed=installed, root=root), pseudonymize=pseudonymize)


def export(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it does not exist.")],
    pseudonymize: PseudonymizeOption = False,
    db: DatabaseOption = None,
) -> None:
    """Write the schemas marts, features, reports and ml as DIR/SCHEMA/TABLE.parquet.

    Without --pseudonymize, the files hold people's names and email addresses.
    """
    from distrocast.export import export_tables

    export_tables(directory, pseudonymize=pseudonymize)
