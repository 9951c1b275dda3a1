"""What a prediction task is, so that the backtest and the forecast can treat both alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ml.settings import Settings
from ml.significance import Comparison
from warehouse.connection import Connection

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


Model = Callable[[Problem], Prediction]


@dataclass(frozen=True)
class Task:
    name: str
    examples_table: str
    # Takes the index of the release to be predicted, as $release_index.
    examples_query: str
    outcome_columns: list[str]
    models: Mapping[str, Model]
    scores_table: str
    forecast_table: str
    # A release's rows and a prediction, to the rows of the scores table and to metrics.
    score: Callable[[pd.DataFrame, Prediction], tuple[pd.DataFrame, dict[str, float]]]
    # A release's rows, each model's scores and a seed, to the tests of their differences.
    compare: Callable[[pd.DataFrame, Mapping[str, Scores], int], list[Comparison]]
    forecast: Callable[[Problem], pd.DataFrame]
    what_to_load: str
    # A release's rows, to metrics that no model can pass, by name.
    bounds: Callable[[pd.DataFrame], dict[str, dict[str, float]]] = lambda _: {}

    def releases(self, connection: Connection, flag: str) -> dict[str, int]:
        """The releases with rows that are `is_eligible` or `is_forecast`, and their indices."""
        query = f"select distinct release, release_index from {self.examples_table} where {flag}"
        return dict(connection.execute(f"{query} order by release_index").fetchall())

    def examples(self, connection: Connection, release_index: int) -> pd.DataFrame:
        """A release's rows and those before it."""
        query = self.examples_query.replace("$release_index", str(release_index))
        table = connection.sql(query).to_arrow_table()
        rows: pd.DataFrame = table.to_pandas(
            types_mapper=lambda kind: pd.ArrowDtype(kind) if pa.types.is_list(kind) else None
        )
        return rows

    def problem(self, examples: pd.DataFrame, rows: pd.DataFrame, settings: Settings) -> Problem:
        """The problem of predicting `rows`, which are of one release."""
        is_earlier = examples["release_index"] < rows["release_index"].iloc[0]
        past = examples[is_earlier & examples["is_eligible"]]
        return Problem(past, rows.drop(columns=self.outcome_columns), settings)
