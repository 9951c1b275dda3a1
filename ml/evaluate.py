"""`python -m ml.evaluate`, which is also `distrocast evaluate`."""

from enum import StrEnum
from statistics import fmean
from typing import Annotated

import typer

from warehouse.commands import DatabaseOption, run_command, split_list
from warehouse.connection import reading
from warehouse.labels import bug_word, simulated_mark
from warehouse.terminal import print_rows

_COUNT_METRICS = ("packages", "handovers")


class TaskName(StrEnum):
    BUGS = "bugs"
    DEVELOPERS = "developers"


def evaluate(
    test_releases: Annotated[
        str | None, typer.Option(metavar="a,b", help="Default: the last three complete releases.")
    ] = None,
    models: Annotated[
        str | None, typer.Option(metavar="a,b", help="Such as default,last,recency. Default: all.")
    ] = None,
    task: Annotated[TaskName | None, typer.Option(help="Default: both.")] = None,
    db: DatabaseOption = None,
) -> None:
    """Backtest the models on releases whose outcomes are known.

    Each release is predicted from earlier ones only. The results replace those in ml.metrics,
    ml.bug_scores and ml.developer_scores.
    """
    from ml.backtest import run_backtests

    backtests = run_backtests(task, split_list(models), split_list(test_releases))
    with reading() as connection:
        subjects = {"bugs": bug_word(connection), "developers": "developers"}
        mark = simulated_mark(connection)
    for backtest in backtests:
        _print_metrics(f"Backtest of {subjects[backtest.task.name]}{mark}", backtest.metrics)


def _print_metrics(title: str, metrics: dict[tuple[str, str], dict[str, float]]) -> None:
    names = list(dict.fromkeys(name for v in sorted(metrics.values(), key=len)[::-1] for name in v))
    rows: list[list[object]] = [
        [release, model, *(values.get(name) for name in names)]
        for (model, release), values in metrics.items()
    ]
    models, releases = (list(dict.fromkeys(part)) for part in zip(*metrics, strict=True))
    for model in models if len(releases) > 1 else []:
        results = [metrics.get((model, release), {}) for release in releases]
        # A mean over fewer releases would not compare with the other models'.
        means = [
            fmean(result[name] for result in results)
            if name not in _COUNT_METRICS and all(name in result for result in results)
            else None
            for name in names
        ]
        rows.append(["mean", model, *means])
    print_rows(["release", "model", *names], rows, title=title)


if __name__ == "__main__":
    run_command(evaluate)
