"""Lays out the backtests of several data sets as docs/accuracy.md."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from ml.default_model import DEFAULT
from ml.outcomes import Backtest
from ml.significance import ALL_RELEASES, CONFIDENCE
from ml.task import Task
from ml.tasks import TASKS
from warehouse.connection import Connection
from warehouse.labels import bug_word, simulated_mark

# The lowest expected counts of the bands whose coverage is shown.
_LARGE_COUNTS = (5, 20)
_METRIC_NAMES = {
    "rho": "\N{GREEK SMALL LETTER RHO}",
    "tau": "τ",
    "rho@25": "\N{GREEK SMALL LETTER RHO}@25",
    "tau@25": "τ@25",
    "ndcg@25": "NDCG@25",
    "share@100": "Share@100",
    "mrr": "MRR",
    "mrr_handovers": "Handovers, MRR",
    "mrr_first_time": "First-time, MRR",
    "hit@1": "Hit@1",
    "hit@5": "Hit@5",
    "candidate_recall": "Candidate recall",
    "brier": "Brier score",
    "auc": "AUC",
    "ap": "Average precision",
    "p@25": "Precision at 25",
    "p@100": "Precision at 100",
    "weighted_p@25": "Weighted, at 25",
    "weighted_p@100": "Weighted, at 100",
}
_INTRODUCTION = """# Accuracy

`make accuracy` writes this page. It backtests every model on each real data set, with seed 0 and
without `--paper`. `make accuracy ACCURACY=--help` lists its options. Figures are means over the
test releases. [Models](models.md), [the attention list](attention.md) and
[Reproducing the paper](paper.md) describe the models, and the last one the paired tests."""
_GAINS = f"""## The default model against the simple baseline

The interval is a {CONFIDENCE:.0%} paired bootstrap, in which a package is drawn with all of its
releases. A lower Brier score is better."""
_COVERAGE = """## Intervals for the largest counts

The share of true bug counts within their 80% interval, by expected count."""

Row = Sequence[object]
# By model, then by metric.
Means = dict[str, dict[str, float]]


@dataclass(frozen=True)
class DataSet:
    name: str
    # A folder for `ingest tables`, or an archive of a system's root.
    file_name: str
    test_releases: str
    complete_until: str | None = None
    # Whole collections are alike enough to be averaged.
    is_collection: bool = False


@dataclass(frozen=True)
class Results:
    data_set: DataSet
    # "bugs" or "fixes".
    bugs: str
    simulated_mark: str
    # By task.
    releases: dict[str, list[str]]
    means: dict[str, Means]
    # The default's gain over the baseline with the ends of its interval, by task and metric.
    gains: dict[tuple[str, str], tuple[float, float, float]]
    # For each of the large counts: the cases from there up, and the share that was covered.
    coverage: list[tuple[int, float | None]]

    @property
    def name(self) -> str:
        return self.data_set.name + self.simulated_mark


def read_results(connection: Connection, data_set: DataSet, backtest: Backtest) -> Results:
    """Of a backtest that has been stored."""
    releases = {task: list(outcomes) for task, outcomes in backtest.outcomes.items() if outcomes}
    means: dict[str, Means] = {
        task: {model: {} for each in backtest.outcomes[task].values() for model in each.metrics}
        for task in releases
    }
    query = """
        select task, model, metric, value from reports.rpt_metric_means
        where task in ? and value is not null and not is_upper_bound
    """
    for task, model, metric, value in connection.execute(query, [list(releases)]).fetchall():
        means[task][model][metric] = value
    gains = {
        (task.name, test.metric): (test.difference, test.low, test.high)
        for task in TASKS
        for test in backtest.tests.get(task.name, [])
        if (test.release, test.model, test.baseline) == (ALL_RELEASES, DEFAULT, task.baseline)
    }
    query = """
        select coalesce(sum(cases), 0), weighted_avg(coverage, cases) from ml.calibration
        where task = 'bugs' and band_start >= ?
    """
    counts = _LARGE_COUNTS if DEFAULT in means.get("bugs", {}) else ()
    coverage = [connection.execute(query, [count]).fetchall()[0] for count in counts]
    words = bug_word(connection), simulated_mark(connection)
    return Results(data_set, *words, releases, means, gains, coverage)


def accuracy_page(results: Sequence[Results], skipped: Sequence[str]) -> str:
    parts = [_INTRODUCTION, _table(["Data", "Tasks", "Test releases"], _test_rows(results))]
    if skipped:
        parts.append(f"Not at hand for this run: {', '.join(skipped)}.")
    columns = ["Task", "Measure", "Data", "Simple baseline", "Default", "Gain", "Interval"]
    parts += [_GAINS, _table(columns, _gain_rows(results))]
    if covered := [each for each in results if each.coverage]:
        bands = [name for count in _LARGE_COUNTS for name in (f"{count} or more: cases", "Covered")]
        parts += [_COVERAGE, _table(["Data", *bands], map(_coverage_row, covered))]
    for task in TASKS:
        if by_set := _means_by_set(task, results):
            parts += [f"## {task.title.format(bugs='bugs')}", _model_table(by_set)]
    return "\n\n".join(parts) + "\n"


def _means_by_set(task: Task, results: Sequence[Results]) -> dict[str, Means]:
    """The collections, their mean, and the other sets."""
    collections: dict[str, Means] = {}
    others: dict[str, Means] = {}
    for each in results:
        if task.name in each.means:
            group = collections if each.data_set.is_collection else others
            group[each.name] = each.means[task.name]
    if len(collections) < 2:
        return collections | others
    first, *rest = collections.values()
    mean = {
        model: {
            metric: fmean(means[model][metric] for means in collections.values())
            for metric in metrics
            if all(metric in means.get(model, {}) for means in rest)
        }
        for model, metrics in first.items()
    }
    return collections | {f"Mean of {', '.join(collections)}": mean} | others


def _test_rows(results: Sequence[Results]) -> Iterator[Row]:
    for each in results:
        tasks: dict[str, list[str]] = {}
        for task, releases in each.releases.items():
            name = f"{task} ({each.bugs})" if task == "bugs" != each.bugs else task
            tasks.setdefault(", ".join(releases), []).append(name)
        yield from ([each.name, ", ".join(names), tested] for tested, names in tasks.items())


def _gain_rows(results: Sequence[Results]) -> Iterator[Row]:
    gains = {each.name: each.gains for each in results}
    for task in TASKS:
        for metric in task.main_metrics:
            for name, means in _means_by_set(task, results).items():
                simple, ours = (means.get(m, {}).get(metric) for m in (task.baseline, DEFAULT))
                if simple is None or ours is None:
                    continue
                gain, *ends = gains.get(name, {}).get((task.name, metric), [ours - simple])
                interval = " to ".join(map(_cell, ends))
                yield [task.name, _METRIC_NAMES[metric], name, simple, ours, gain, interval]


def _coverage_row(results: Results) -> Row:
    bands = ((cases, f"{share:.0%}" if cases else None) for cases, share in results.coverage)
    return [results.name, *(cell for band in bands for cell in band)]


def _model_table(by_set: dict[str, Means]) -> str:
    # The default has further checks, which would leave a column empty for the other models.
    known = {
        metric
        for means in by_set.values()
        for model, values in means.items()
        for metric in values
        if model != DEFAULT or len(means) == 1
    }
    metrics = [metric for metric in _METRIC_NAMES if metric in known]
    rows = [
        [None if place else name, f"`{model}`", *map(values.get, metrics)]
        for name, means in by_set.items()
        for place, (model, values) in enumerate(means.items())
    ]
    return _table(["Data", "Model", *(_METRIC_NAMES[metric] for metric in metrics)], rows)


def _table(columns: Sequence[str], rows: Iterable[Row]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value: object) -> str:
    return "" if value is None else f"{value:z.3f}" if isinstance(value, float) else str(value)
