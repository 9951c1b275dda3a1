"""The commands that write files to hand on."""

from pathlib import Path
from typing import Annotated

import typer

import distrocast
from distrocast.commands.options import InstalledOption, RootOption
from distrocast.report.size import MAX_PACKAGES, MIN_PACKAGES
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
    max_packages: Annotated[
        int,
        typer.Option(
            min=MIN_PACKAGES,
            help="Of more packages than this, show those that rank highest, and say so.",
        ),
    ] = MAX_PACKAGES,
    installed: InstalledOption = False,
    root: RootOption = None,
    db: DatabaseOption = None,
) -> None:
    """Write the forecasts as one HTML file that works offline and shows no email address."""
    distrocast.open().report(
        output, pseudonymize=pseudonymize, max_packages=max_packages, installed=installed, root=root
    )


def export(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it does not exist.")],
    pseudonymize: PseudonymizeOption = False,
    db: DatabaseOption = None,
) -> None:
    """Write the schemas marts, features, reports and ml as DIR/SCHEMA/TABLE.parquet.

    Without --pseudonymize, the files hold people's names and email addresses.
    """
    distrocast.open().export(directory, pseudonymize=pseudonymize)
