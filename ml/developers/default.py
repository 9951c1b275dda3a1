"""The default model of who works on a package."""

import pandas as pd

from ml.features import Families, columns_of
from ml.learners import fit_label, fit_network
from ml.task import Prediction, Predictor


def fit(past: pd.DataFrame, families: Families, seed: int) -> Predictor:
    # recency_rank goes first, so that the network tells outsiders from a package's own people.
    columns = sorted(columns_of(families), key=lambda name: name != "recency_rank")
    weights = past["fit_weight"].to_numpy(float)
    chances = fit_label(past, "is_developer", columns, seed, weights, fit_network)
    return lambda rows: Prediction(scores := chances(rows), columns={"probability": scores})
