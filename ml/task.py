"""What a prediction task is, so that the backtest and the forecast can treat both alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ml.examples import Examples
from ml.feature_families import Families
from ml.settings import Settings
from ml.significance import Comparison, Pair

Scores = NDArray[np.float64]


class TooLittleHistoryError(Exception):
    """A model has nothing to learn from before this release."""


@dataclass(frozen=True)
class Problem:
    """All that a model may see."""

    # The labelled rows of earlier releases.
    past: pd.DataFrame
    # One release's rows, without their outcomes.
    target: pd.DataFrame
    settings: Settings = field(default_factory=Settings)

    @classmethod
    def of(
        cls, source: Examples, examples: pd.DataFrame, rows: pd.DataFrame, settings: Settings
    ) -> "Problem":
        """The problem of predicting `rows`, which are of one release."""
        is_earlier = examples["release_index"] < rows["release_index"].iloc[0]
        past = examples[is_earlier & examples[source.learnable]]
        return cls(past, rows.drop(columns=source.outcome_columns), settings)

    def latest(self, release_count: int) -> pd.DataFrame:
        """The past rows of the releases just before the target."""
        since = self.target["release_index"].iloc[0] - release_count
        return self.past[self.past["release_index"].ge(since)]

    def rehearsal(self) -> "Problem":
        """The same problem for the latest past release, whose labels its target keeps."""
        is_latest = self.past["release_index"] == self.past["release_index"].max()
        return Problem(self.past[~is_latest], self.past[is_latest], self.settings)


@dataclass(frozen=True)
class Prediction:
    # One per target row. NaN marks a row that is not among the model's candidates.
    scores: Scores
    # What the model chose or learned, to be stored with the run.
    parameters: Mapping[str, object] = field(default_factory=dict)
    # The scores of choices that were not taken but are reported, by label.
    variants: Mapping[str, Scores] = field(default_factory=dict)
    # What goes with each score, such as the ends of an interval, by the name of its column.
    columns: Mapping[str, Scores] = field(default_factory=dict)

    def of(self, is_kept: NDArray[np.bool_]) -> "Prediction":
        """The scores and columns of some of the rows."""
        columns = {name: values[is_kept] for name, values in self.columns.items()}
        return Prediction(self.scores[is_kept], self.parameters, columns=columns)


Model = Callable[[Problem], Prediction]
# Takes any of a release's rows. A row's prediction does not depend on the others.
Predictor = Callable[[pd.DataFrame], Prediction]


@dataclass(frozen=True)
class Assessment:
    """What only the default model is checked for."""

    metrics: dict[str, float]
    calibration: pd.DataFrame


@dataclass(frozen=True)
class Default:
    """The model that forecasts. It has its own examples, which take in new packages too."""

    examples: Examples
    families: Families
    # Takes the past rows, the names of the features to use, and a seed.
    fit: Callable[[pd.DataFrame, Sequence[str], int], Predictor]
    fallback: Model
    # The models that it is compared with. The first is the one that it falls back to.
    baselines: list[str]
    # Takes a release's labelled rows, eligible or not.
    assess: Callable[[pd.DataFrame, Prediction], Assessment]
    # Any model's eligible rows and scores, to one value per package, on which models are compared.
    by_package: Callable[[pd.DataFrame, Scores], Scores]
    # Eligible rows, those values by model, a seed, and the pairs to test.
    compare: Callable[[pd.DataFrame, Mapping[str, Scores], int, Sequence[Pair]], list[Comparison]]
    # The columns of the target rows that a forecast needs.
    shown: list[str]
    # Those and their prediction, to the rows of the forecast table.
    forecast: Callable[[pd.DataFrame, Prediction], pd.DataFrame]


@dataclass(frozen=True)
class Task:
    name: str
    examples: Examples
    # The baselines and the paper's models.
    models: Mapping[str, Model]
    default: Default
    scores_table: str
    forecast_table: str
    # A release's rows and a prediction, to the rows of the scores table and to metrics.
    score: Callable[[pd.DataFrame, Prediction], tuple[pd.DataFrame, dict[str, float]]]
    what_to_load: str
    # A release's rows, each model's scores and a seed, to the tests of their differences.
    compare: Callable[[pd.DataFrame, Mapping[str, Scores], int], list[Comparison]] = lambda *_: []
    # A release's rows, to metrics that no model can pass, by name.
    bounds: Callable[[pd.DataFrame], dict[str, dict[str, float]]] = lambda _: {}
