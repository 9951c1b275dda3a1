"""Lays out a backtest as the paper's Tables 1 and 2, and the tests that go with them."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from ml.attention import ATTENTION
from ml.backtest import Backtest, Outcome
from ml.paper.default_tables import Row, checks, pooled_calibration
from ml.paper.differences import describe_differences
from ml.paper.published import PUBLISHED
from ml.significance import CONFIDENCE, RESAMPLE_COUNT
from warehouse.cells import json_records
from warehouse.connection import Connection, columns_and_rows
from warehouse.labels import bug_word, simulated_mark

_COUNT_METRICS = ("packages", "handovers", "first_time")
# Long lists, which are stored with the run but would swamp a table.
_UNSHOWN_PARAMETERS = ("recency_weights",)
_PAPERS_CHOICES = " The paper picks Majority's K and the correlation on the test release itself."


@dataclass(frozen=True)
class Table:
    task: str
    name: str
    title: str
    records: list[Row]
    notes: list[str]

    @property
    def columns(self) -> list[str]:
        fullest_first = sorted(self.records, key=len, reverse=True)
        return list(dict.fromkeys(name for record in fullest_first for name in record))

    @property
    def rows(self) -> list[list[object]]:
        return [[record.get(name) for name in self.columns] for record in self.records]


def paper_tables(connection: Connection, backtest: Backtest) -> list[Table]:
    mark = simulated_mark(connection)
    subjects = {
        "bugs": (1, f"Ranking packages by {bug_word(connection)}"),
        "developers": (2, "Recommending developers"),
        "uploads": (3, "The chance of no upload"),
    }
    tables = []
    for task, outcomes in backtest.outcomes.items():
        if not outcomes:
            continue
        number, subject = subjects[task]
        results = _results(outcomes)
        # The paper does not predict uploads.
        notes = [] if task == "uploads" else [describe_differences(connection, task, outcomes)]
        if any(name.startswith("paper_") for row in results for name in row):
            notes.append("paper_ columns are the published figures of Hazra et al., ECIR 2021.")
        name, label = f"table{number}", f"Table {number}"
        tables += [
            Table(task, name, f"{label}: {subject}{mark}", results, notes),
            Table(
                task,
                f"{name}_significance",
                f"{label}: Differences between models{mark}",
                _differences(outcomes),
                [
                    f"low and high bound a {CONFIDENCE:.0%} paired bootstrap interval over "
                    f"packages ({RESAMPLE_COUNT:,} resamples). p_value is the paper's Mann-Whitney "
                    "U test, which ignores the pairing. With many ties it can be tiny where "
                    "neither model is better, so trust the interval."
                ],
            ),
            Table(
                task,
                f"{name}_choices",
                f"{label}: What the models chose{mark}",
                _choices(outcomes),
                [
                    "Each choice is made on an earlier release (chosen_on); with none, it is a "
                    "fixed default." + (_PAPERS_CHOICES if task == "developers" else "")
                ],
            ),
            Table(
                task,
                f"{name}_checks",
                f"{label}: Further checks of the default model{mark}",
                checks(outcomes),
                ["new_ columns are for packages that are not eligible, having no history."],
            ),
            Table(
                task,
                f"{name}_calibration",
                f"{label}: Calibration of the default model{mark}",
                pooled_calibration(outcomes),
                ["Means over all test releases, by band of the predicted value."],
            ),
        ]
    if backtest.attention_parts:
        result = connection.execute("from reports.rpt_attention_backtest")
        records = json_records(*columns_and_rows(result))
        title = f"Table 4: Finding the bugs that landed in packages with no upload{mark}"
        tables.append(Table(ATTENTION, "table4", title, records, []))
    return [table for table in tables if table.records]


def _results(outcomes: Mapping[str, Outcome]) -> list[Row]:
    results = {
        (release, model): {name: value for name, value in metrics.items() if "[" not in name}
        for release, outcome in outcomes.items()
        for model, metrics in (outcome.metrics | outcome.bounds).items()
    }
    rows: list[Row] = [
        {
            "release": release,
            "model": model,
            **metrics,
            **{f"paper_{n}": v for n, v in PUBLISHED.get((release.lower(), model), {}).items()},
        }
        for (release, model), metrics in results.items()
    ]
    for model in dict.fromkeys(model for _, model in results) if len(outcomes) > 1 else ():
        each = [results.get((release, model), {}) for release in outcomes]
        # A mean over fewer releases would not compare with the other models'.
        means = {
            name: fmean(metrics[name] for metrics in each)
            for name in each[0]
            if name not in _COUNT_METRICS and all(name in metrics for metrics in each)
        }
        if means:
            rows.append({"release": "mean", "model": model, **means})
    return rows


def _differences(outcomes: Mapping[str, Outcome]) -> list[Row]:
    return [
        {"release": release, **comparison._asdict()}
        for release, outcome in outcomes.items()
        for comparison in outcome.comparisons
    ]


def _choices(outcomes: Mapping[str, Outcome]) -> list[Row]:
    rows: list[Row] = []
    for release, outcome in outcomes.items():
        for model, parameters in outcome.parameters.items():
            if "chosen_on" in parameters:
                chosen = {n: v for n, v in parameters.items() if n not in _UNSHOWN_PARAMETERS}
                variants = {n: v for n, v in outcome.metrics[model].items() if "[" in n}
                rows.append({"release": release, "model": model} | chosen | variants)
    return rows
