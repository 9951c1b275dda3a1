"""The `git` SOURCE command."""

from pathlib import Path
from typing import Annotated

import typer

from ingest.options import FreshOption, ReplaceOption
from warehouse.commands import DatabaseOption


def git(
    repo: Annotated[Path, typer.Argument(metavar="REPO", help="A local clone, bare or not.")],
    ref: Annotated[
        str, typer.Option("--ref", metavar="REF", help="The branch, tag or commit to read up to.")
    ] = "HEAD",
    packages: Annotated[
        list[str] | None,
        typer.Option(
            metavar="GLOB",
            help="The package folders of any other repository, such as `'package/*'`. Repeatable.",
        ),
    ] = None,
    layout: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="alpine, macports, pkgbuild, void, or a TOML file of your own. "
            "Default: recognised from the tree.",
        ),
    ] = None,
    replace: ReplaceOption = False,
    fresh: FreshOption = False,
    db: DatabaseOption = None,
) -> None:
    """A collection in git: Alpine, Void, MacPorts, a tree of PKGBUILDs, or any monorepo.

    Commits become uploads, and recipes give maintainers and the graph. Nothing in the clone is
    run, and nothing is fetched. After a `git pull`, only the new commits are read.
    """
    from ingest.git.layout import given_layout
    from ingest.git.source import ingest_git
    from ingest.landing import landing

    chosen = given_layout(layout, packages or [])
    with landing(fresh=fresh, replace=replace) as transaction:
        ingest_git(transaction, repo.resolve(), ref, chosen)
