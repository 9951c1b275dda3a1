"""What a backtest found, by task and release and as the tables of the schema ml."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property

import pandas as pd

from ml.default_model import DEFAULT
from ml.settings import Settings
from ml.significance import Comparison, Flags, Measure, Pair, Sample
from ml.task import Metrics, Prediction, Scores, Task

_METRIC_COLUMNS = ["task", "model", "release", "metric", "value"]


@dataclass(repr=False)
class Outcome:
    """One task's results on one release."""

    task: Task
    # The eligible packages, in the order in which the measures take them.
    packages: list[str] = field(default_factory=list)
    # By metric, as Task.cases gives them.
    cases: dict[str, Flags] = field(default_factory=dict)
    # By model.
    metrics: dict[str, Metrics] = field(default_factory=dict)
    measures: dict[str, Measure] = field(default_factory=dict)
    parameters: dict[str, Mapping[str, object]] = field(default_factory=dict)
    u_test_samples: dict[str, Mapping[str, Scores]] = field(default_factory=dict)
    upper_bounds: dict[str, Metrics] = field(default_factory=dict)
    scores: list[pd.DataFrame] = field(default_factory=list)
    # Of the default model alone.
    checks: Metrics = field(default_factory=dict)
    calibration: pd.DataFrame = field(default_factory=pd.DataFrame)

    def add(self, model: str, rows: pd.DataFrame, prediction: Prediction) -> None:
        task = self.task
        if not self.packages:
            self.packages, self.cases = rows["package"].unique().tolist(), task.cases(rows)
        self.metrics[model] = task.metrics(rows, prediction)
        self.measures[model] = task.measure(rows, prediction.scores)
        self.parameters[model] = prediction.parameters
        self.scores.append(task.score_rows(rows, prediction).assign(model=model))
        if any(model in pair for pair in task.paper_pairs):
            self.u_test_samples[model] = task.u_test_samples(rows, prediction.scores)

    @property
    def sample(self) -> Sample:
        return Sample(self.packages, self.measures, self.cases)

    def add_learned(self, rows: pd.DataFrame, predictions: Mapping[str, Prediction]) -> None:
        """Add the models that read the default's table, whose rows need not be eligible."""
        task = self.task
        if default := predictions.get(DEFAULT):
            is_labelled = rows[task.label].notna().to_numpy()
            self.checks, self.calibration = task.assess(rows[is_labelled], default.of(is_labelled))
            predictions = {**predictions, **task.derived(rows, default)}
        is_eligible = rows["is_eligible"].to_numpy(bool)
        eligible = rows[is_eligible]
        for name, prediction in predictions.items():
            self.add(name, eligible, prediction.of(is_eligible))


@dataclass(repr=False)
class Backtest:
    """The result of `evaluate`: see `metrics`, `comparisons` and `scores`."""

    fingerprint: str
    settings: Settings
    # By task, then by release.
    outcomes: dict[str, dict[str, Outcome]] = field(default_factory=dict)
    # By task.
    pairs: dict[str, list[Pair]] = field(default_factory=dict)
    tests: dict[str, list[Comparison]] = field(default_factory=dict)

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """A row for each task, model, release and metric, as in ml.metrics."""
        return self._metric_rows(lambda each: [*each.metrics.items(), (DEFAULT, each.checks)])

    @cached_property
    def upper_bounds(self) -> pd.DataFrame:
        """The best that the paper's candidates allow, as in ml.upper_bounds."""
        return self._metric_rows(lambda each: each.upper_bounds.items())

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        """A paired test for each task, release, pair of models and metric, as in ml.comparisons."""
        rows = [(task, *test) for task, tests in self.tests.items() for test in tests]
        return pd.DataFrame(rows, columns=["task", *Comparison._fields])

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Each model's score for each eligible package, or for each of its ranked developers."""
        columns = ["task", "model", "release", "package", "score"]
        frames = [
            frame.rename(columns={outcome.task.score_column: "score"}).assign(task=task)
            for task, outcomes in self.outcomes.items()
            for outcome in outcomes.values()
            for frame in outcome.scores
        ]
        rows = pd.concat(frames, ignore_index=True) if frames else pd.DataFrame(columns=columns)
        return rows[list(dict.fromkeys([*columns, *rows.columns]))]

    @cached_property
    def calibration(self) -> pd.DataFrame:
        """The default model's predictions and outcomes by band, as in ml.calibration."""
        frames = [
            outcome.calibration.assign(task=task, release=release)
            for task, outcomes in self.outcomes.items()
            for release, outcome in outcomes.items()
            if len(outcome.calibration)
        ]
        return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame(columns=["task"])

    def parameters(self, task: str) -> dict[str, object]:
        """All that it takes to repeat a task's run on the same data, and what the models chose."""
        outcomes = self.outcomes.get(task, {})
        chosen = {release: outcome.parameters for release, outcome in outcomes.items()}
        return asdict(self.settings) | {"releases": chosen}

    def __repr__(self) -> str:
        tasks = (f"{task} on {', '.join(each)}" for task, each in self.outcomes.items() if each)
        return f"<Backtest of {'; '.join(tasks) or 'nothing'}: .metrics, .comparisons, .scores>"

    def _metric_rows(
        self, by_model: Callable[[Outcome], Iterable[tuple[str, Metrics]]]
    ) -> pd.DataFrame:
        rows = [
            (task, model, release, metric, float(value))
            for task, outcomes in self.outcomes.items()
            for release, outcome in outcomes.items()
            for model, values in by_model(outcome)
            for metric, value in values.items()
        ]
        return pd.DataFrame(rows, columns=_METRIC_COLUMNS)
