"""What a prediction task is, so that the backtest and the forecast can treat all tasks alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ml.features import Families
from ml.settings import Settings
from ml.significance import Flags, Measure, Pair

Scores = NDArray[np.float64]
Metrics = dict[str, float]


class TooLittleHistoryError(Exception):
    """A model has nothing to learn from before this release."""


@dataclass(frozen=True)
class Problem:
    """All that a model may see."""

    # The rows of earlier releases that it may learn from.
    past: pd.DataFrame
    # One release's rows, without their outcomes.
    target: pd.DataFrame
    settings: Settings = field(default_factory=Settings)

    def validation(self) -> "Problem":
        """The problem of predicting the latest past release. Its target keeps its outcomes."""
        is_latest = self.past["cutoff_index"] == self.past["cutoff_index"].max()
        return Problem(self.past[~is_latest], self.past[is_latest], self.settings)


@dataclass(frozen=True)
class Prediction:
    # One per target row. NaN marks a row that is not among the model's candidates.
    scores: Scores
    # What the model chose or learned, to be stored with the run.
    parameters: Mapping[str, object] = field(default_factory=dict)
    # The scores under each setting that the model tried, such as Majority's K.
    variants: Mapping[str, Scores] = field(default_factory=dict)
    # More values for each row, such as the ends of an interval, by column name.
    columns: Mapping[str, Scores] = field(default_factory=dict)

    def of(self, is_kept: NDArray[np.bool_]) -> "Prediction":
        """The prediction for some of the rows."""
        columns = {name: values[is_kept] for name, values in self.columns.items()}
        return Prediction(self.scores[is_kept], self.parameters, columns=columns)


Model = Callable[[Problem], Prediction]
# A fitted model. A row's prediction must not depend on the other rows that come with it.
Predictor = Callable[[pd.DataFrame], Prediction]


class Task(ABC):
    """Something to predict at each cutoff. ml/uploads.py is the shortest example to copy.

    `rows` are always one cutoff's examples, and a prediction has one score for each of them.
    """

    name: str
    # Heads the task's table of results. `{bugs}` becomes "bugs" or "fixes".
    title: str
    # Ends the sentence "Load ...", for a warehouse that lacks the task's data.
    what_to_load: str
    # The default model's table in the schema training, and the column that it learns to predict.
    examples: str
    label: str
    # The other models, and the simple one that all are compared with and the default falls back to.
    models: Mapping[str, Model]
    baseline: str
    # The metrics that a short table shows.
    main_metrics: Sequence[str]
    # In the schema ml.
    scores_table: str
    forecast_table: str

    # Whether no history of uploads, however long, is enough.
    needs_tracker = False
    # Goes before "up to DATE", if a forecast needs more than the latest days.
    needed_span = ""
    # The other models' table, if they do not share the default model's.
    paper_examples: str | None = None
    # The baselines of a backtest from days between releases. They read the default model's table.
    day_models: Mapping[str, Model]
    # A name for `--task` that this task shares with others.
    group: str | None = None
    # The column that says when a row's label became known, if that is after the next cutoff.
    known_date: str | None = None
    # What `fallback` is called, if it is not the baseline.
    fallback_name: str | None = None
    torch_models: Sequence[str] = ()
    # The names that `derived` gives.
    derived_models: Sequence[str] = ()
    # The pairs of models that the paper tests.
    paper_pairs: Sequence[Pair] = ()
    # Where the past rows are a sample, the column that says how many rows each one stands for.
    weight: str | None = None
    score_column = "score"
    # Whether a metric reads the scores as chances, and not only their order.
    judges_chances = False
    # Ties between scores go by this order of the rows.
    order = "cutoff_index, package"
    # Columns that are hidden from a model along with the label.
    other_outcomes: Sequence[str] = ()
    # The columns that the methods below read, besides outcomes. The rest are let go to save memory.
    kept_columns: Sequence[str] = ("release", "package")

    @property
    def outcomes(self) -> list[str]:
        return [self.label, "is_eligible", *self.other_outcomes]

    @abstractmethod
    def fit(self, past: pd.DataFrame, families: Families, seed: int) -> Predictor:
        """Fit the default model on the given features, or raise TooLittleHistoryError."""

    @abstractmethod
    def metrics(self, rows: pd.DataFrame, prediction: Prediction) -> Metrics:
        """Any model's metrics on the eligible rows. One that is undefined is left out."""

    @abstractmethod
    def score_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        """A prediction in the shape of `scores_table`."""

    @abstractmethod
    def measure(self, rows: pd.DataFrame, scores: Scores) -> Measure:
        """The metrics on which models are compared, for resamples of the eligible packages."""

    @abstractmethod
    def assess(self, rows: pd.DataFrame, prediction: Prediction) -> tuple[Metrics, pd.DataFrame]:
        """The default model's further metrics and its calibration, on all rows with a label."""

    def forecast_rows(self, rows: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
        """The default model's prediction in the shape of `forecast_table`."""
        return self.score_rows(rows, prediction)

    def fallback(self, problem: Problem) -> Prediction:
        """What stands in for the default model when there is too little history to fit it."""
        return self.models[self.baseline](problem)

    def derived(self, rows: pd.DataFrame, prediction: Prediction) -> dict[str, Prediction]:
        """Rankings that are made from the default model's prediction, to be scored beside it."""
        return {}

    def cases(self, rows: pd.DataFrame) -> dict[str, Flags]:
        """For each metric of `measure` that rests on some of the packages only, which they are."""
        return {}

    def u_test_samples(self, rows: pd.DataFrame, scores: Scores) -> dict[str, Scores]:
        """By name, the values per package that the paper's U test takes for `paper_pairs`."""
        return {}

    def upper_bounds(self, rows: pd.DataFrame) -> dict[str, Metrics]:
        """The best metrics that the paper's models could reach, by the name of the bound."""
        return {}
