"""`python -m ml.evaluate`, which is also `distrocast evaluate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from warehouse.builds import require_build
from warehouse.commands import DatabaseOption, run_command, split_list
from warehouse.connection import reading
from warehouse.paths import database_path


class TaskName(StrEnum):
    BUGS = "bugs"
    DEVELOPERS = "developers"
    UPLOADS = "uploads"
    NEGLECT = "neglect"
    ORPHANS = "orphans"
    ATTENTION = "attention"


def evaluate(
    test_releases: Annotated[
        str | None, typer.Option(metavar="a,b", help="Default: the last three complete releases.")
    ] = None,
    test_days: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="In place of releases, predict from N days before the present, six months apart.",
        ),
    ] = None,
    models: Annotated[
        str | None, typer.Option(metavar="a,b", help="Such as default,last,recency. Default: all.")
    ] = None,
    compare: Annotated[
        str | None,
        typer.Option(
            metavar="a:b,c",
            help="The pairs of models to test. A lone name stands for all others against it. "
            "Default: each against `default` and the simple baseline, and the paper's pairs.",
        ),
    ] = None,
    task: Annotated[
        TaskName | None, typer.Option(help="attention is neglect and orphans. Default: all.")
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**31 - 1, help="The same seed gives the same tables.")
    ] = 0,
    batch_size: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Instances per step of LR and the MLP. 1 is the paper's exact loop, and slow. "
            "Default: up to 256.",
        ),
    ] = None,
    ablation: Annotated[
        bool,
        typer.Option("--ablation", help="Also run `default` without each family of its features."),
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Where the tables and figures go. Default: NAME.results beside the warehouse.",
        ),
    ] = None,
    db: DatabaseOption = None,
) -> None:
    """Backtest the models on releases whose outcomes are known, and write the paper's tables.

    Each release is predicted from earlier ones only. A task's results replace its earlier ones in
    ml.metrics, ml.comparisons, ml.calibration and its table of scores. For the paper's
    definitions, run `distrocast build --paper` first.
    """
    # Fail on these before the long work, not after it.
    with reading() as connection:
        require_build(connection)
    directory = output or database_path().with_suffix(".results")
    directory.mkdir(parents=True, exist_ok=True)

    from ml import workbench
    from ml.paper.folder import refuse_foreign_files
    from ml.paper.results import present

    refuse_foreign_files(directory)
    backtest = workbench.evaluate(
        task,
        split_list(models),
        split_list(test_releases),
        compare=compare,
        ablation=ablation,
        seed=seed,
        test_days=test_days,
        batch_size=batch_size,
        store=True,
    )
    present(backtest, directory)


if __name__ == "__main__":
    run_command(evaluate)
