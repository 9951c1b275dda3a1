"""What a prediction task is, so that the backtest and the forecast can treat both alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warehouse.connection import Connection

Scores = NDArray[np.float64]
# Takes the labelled rows of earlier releases, and one release's rows without their outcomes.
Model = Callable[[pd.DataFrame, pd.DataFrame], Scores]


class TooLittleHistoryError(Exception):
    """A model has nothing to learn from before this release."""


@dataclass(frozen=True)
class Task:
    name: str
    examples_query: str
    outcome_columns: list[str]
    models: Mapping[str, Model]
    scores_table: str
    forecast_table: str
    # A release's rows and a model's scores, to the rows of the scores table and to metrics.
    score: Callable[[pd.DataFrame, Scores], tuple[pd.DataFrame, dict[str, float]]]
    # Earlier rows and the rows to forecast, to the rows of the forecast table.
    forecast: Callable[[pd.DataFrame, pd.DataFrame], pd.DataFrame]
    what_to_load: str

    def examples(self, connection: Connection) -> pd.DataFrame:
        rows: pd.DataFrame = connection.sql(self.examples_query).to_arrow_table().to_pandas()
        return rows

    def inputs(
        self, examples: pd.DataFrame, rows: pd.DataFrame
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """All that a model may see when it predicts `rows`, which are of one release."""
        is_earlier = examples["release_index"] < rows["release_index"].iloc[0]
        return examples[is_earlier & examples["is_eligible"]], rows.drop(
            columns=self.outcome_columns
        )


def latest_releases(past: pd.DataFrame, count: int) -> pd.DataFrame:
    """The rows of the last `count` releases that have any."""
    if past.empty:
        raise TooLittleHistoryError
    return past[past["release_index"].isin(sorted(past["release_index"].unique())[-count:])]
