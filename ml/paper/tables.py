"""Lays out a stored backtest as the paper's Tables 1 and 2, and the tables that go with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ml.outcomes import Backtest, Outcome
from ml.paper.differences import describe_differences
from ml.paper.published import PUBLISHED
from ml.significance import ALL_RELEASES, CONFIDENCE, RESAMPLE_COUNT, Pair, mann_whitney_p
from ml.task import Task
from ml.tasks import DEVELOPERS, TASKS
from warehouse.cells import json_records
from warehouse.connection import Connection, columns_and_rows
from warehouse.labels import bug_word, simulated_mark

Row = dict[str, object]

# Long lists, which are stored with the run but would swamp a table.
_UNSHOWN_PARAMETERS = ("recency_weights",)
# The title and the note of each table that follows a task's results, by the end of its name.
_CAPTIONS = {
    "significance": (
        "Differences between models",
        f"low, high and p_value come from a paired bootstrap over packages ({RESAMPLE_COUNT:,} "
        f"resamples, {CONFIDENCE:.0%} interval). {ALL_RELEASES} is the mean over the releases, "
        "with each package drawn once for all of them.",
    ),
    "mann_whitney": (
        "The paper's U tests",
        "These ignore the pairing. With many ties a p-value can be tiny where neither model is "
        "better, so trust the paired tests.",
    ),
    "choices": (
        "What the models chose",
        "Each choice is made on an earlier release (chosen_on); with none, it is a fixed default.",
    ),
    "checks": (
        "Further checks of the default model",
        "Any new_ columns are for packages that are not eligible, having no history.",
    ),
    "calibration": (
        "Calibration of the default model",
        "Means over all test releases, by band of the predicted value.",
    ),
}
# One table for each task with those that follow it.
TABLE_NAMES = [
    f"table{number}{ending}"
    for number in range(1, len(TASKS) + 1)
    for ending in ("", *(f"_{kind}" for kind in _CAPTIONS))
]
_PAPERS_CHOICES = " The paper picks Majority's K and the correlation on the test release itself."


@dataclass(frozen=True)
class Table:
    task: str
    name: str
    title: str
    records: list[Row]
    notes: list[str]

    @cached_property
    def columns(self) -> list[str]:
        fullest_first = sorted(self.records, key=len, reverse=True)
        return list(dict.fromkeys(name for record in fullest_first for name in record))

    @property
    def rows(self) -> list[list[object]]:
        return [[record.get(name) for name in self.columns] for record in self.records]


def paper_tables(connection: Connection, backtest: Backtest) -> list[Table]:
    mark, tables = simulated_mark(connection), []
    for number, task in enumerate(TASKS, start=1):
        if not (outcomes := backtest.outcomes.get(task.name)):
            continue
        results = _results(connection, task, outcomes)
        notes = []
        if task.paper_examples and not backtest.settings.test_days:
            notes.append(describe_differences(connection, task.name, outcomes))
        if any(name.startswith("paper_") for row in results for name in row):
            notes.append("paper_ columns are the published figures of Hazra et al., ECIR 2021.")
        title = f"Table {number}: {task.title.format(bugs=bug_word(connection))}{mark}"
        tables.append(Table(task.name, f"table{number}", title, results, notes))
        details = _details(connection, task, outcomes)
        details["significance"] = [each._asdict() for each in backtest.tests[task.name]]
        if not backtest.settings.test_days:
            details["mann_whitney"] = _u_tests(task, outcomes, backtest.pairs[task.name])
        for kind, records in details.items():
            subject, note = _CAPTIONS[kind]
            note += _PAPERS_CHOICES if (task, kind) == (DEVELOPERS, "choices") else ""
            title = f"Table {number}: {subject}{mark}"
            tables.append(Table(task.name, f"table{number}_{kind}", title, records, [note]))
    return [table for table in tables if table.records]


def for_the_terminal(table: Table) -> Table:
    """The paired tests run to hundreds of rows, so the pooled ones of the main metrics stand in."""
    if not table.name.endswith("_significance"):
        return table
    (task,) = (task for task in TASKS if task.name == table.task)
    pooled = [row for row in table.records if row["release"] == ALL_RELEASES]
    shown = [row for metric in task.main_metrics for row in pooled if row["metric"] == metric]
    notes = [*table.notes, f"{table.name}.csv has every metric and release."]
    return replace(table, records=shown or pooled, notes=notes)


def _u_tests(task: Task, outcomes: Mapping[str, Outcome], pairs: Sequence[Pair]) -> list[Row]:
    return [
        {"release": release, "model": model, "baseline": baseline, "sample": name}
        | {"p_value": mann_whitney_p(values, outcome.u_test_samples[baseline][name])}
        for release, outcome in outcomes.items()
        for model, baseline in task.paper_pairs
        if (model, baseline) in pairs and baseline in outcome.u_test_samples
        for name, values in outcome.u_test_samples.get(model, {}).items()
    ]


def _results(connection: Connection, task: Task, outcomes: Mapping[str, Outcome]) -> list[Row]:
    rows: list[Row] = []
    names = {}
    for release, outcome in outcomes.items():
        for model, metrics in (outcome.metrics | outcome.upper_bounds).items():
            published = PUBLISHED.get((release.lower(), model), {})
            ours = {name: value for name, value in metrics.items() if "[" not in name}
            theirs = {f"paper_{name}": value for name, value in published.items()}
            rows.append({"release": release, "model": model, **ours, **theirs})
            names[model] = list(metrics)
    query = """
        select model, map_from_entries(list((metric, value))) from reports.rpt_metric_means
        where task = ? and release_count = ? and release_count > 1 and not is_count group by model
    """
    means = dict(connection.execute(query, [task.name, len(outcomes)]).fetchall())
    for model, metric_names in names.items():
        if shown := {n: means[model][n] for n in metric_names if n in means.get(model, {})}:
            rows.append({"release": "mean", "model": model} | shown)
    return rows


def _details(
    connection: Connection, task: Task, outcomes: Mapping[str, Outcome]
) -> dict[str, list[Row]]:
    details: dict[str, list[Row]] = {kind: [] for kind in _CAPTIONS}
    for release, outcome in outcomes.items():
        key: Row = {"release": release}
        for model, parameters in outcome.parameters.items():
            if "chosen_on" in parameters:
                chosen = {n: v for n, v in parameters.items() if n not in _UNSHOWN_PARAMETERS}
                variants = {n: v for n, v in outcome.metrics[model].items() if "[" in n}
                details["choices"].append(key | {"model": model} | chosen | variants)
        if outcome.checks:
            details["checks"].append(key | outcome.checks)
    query = """
        select
            band_start,
            weighted_avg(columns('^(predicted|observed|coverage)$'), cases),
            sum(cases)::bigint as cases
        from ml.calibration where task = ? group by band_start order by band_start
    """
    for band in _records(connection, query, task.name):
        details["calibration"].append({n: v for n, v in band.items() if v is not None})
    return details


def _records(connection: Connection, query: str, *parameters: object) -> list[Row]:
    return json_records(*columns_and_rows(connection.execute(query, parameters)))
