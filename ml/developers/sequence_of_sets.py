"""The paper's Sequences of Sets baseline (section 7.2), on the packages' sets of developers."""

import numpy as np
import pandas as pd

from ml.developers.ranking import best_choice
from ml.developers.repeated_unions import MAX_REPEAT_SIZE, Repeats, first_draw_odds, fit_weights
from ml.task import Prediction, Problem, Scores, TooLittleHistoryError

CORRELATIONS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
SIMULATION_COUNT = 20
# Used when there is no earlier release to choose on.
_MIDDLE_CORRELATION = 0.5


def predict(problem: Problem) -> Prediction:
    correlation, chosen_on = _MIDDLE_CORRELATION, None
    validation = problem.validation()
    if observations := repeats(validation.past):
        tried = _simulate(validation, observations, CORRELATIONS)
        choice = best_choice(
            validation.target, {str(p): scores for p, (scores, _) in tried.items()}
        )
        correlation, chosen_on = float(choice), validation.target["release"].iloc[0]
    if not (observations := repeats(problem.past)):
        raise TooLittleHistoryError
    scores, weights = _simulate(problem, observations, (correlation,))[correlation]
    learned = {"correlation": correlation, "recency_weights": weights.round(6).tolist()}
    return Prediction(scores, learned | {"chosen_on": chosen_on})


def repeats(rows: pd.DataFrame) -> list[Repeats]:
    """What labelled lists show of repetition, grouped by the number of returning developers."""
    rows = rows[rows["is_own"]]
    returning = rows["is_developer"].astype(bool).groupby(rows["list_id"])
    sizes = returning.transform("sum")
    rows = rows.assign(
        size=sizes, bit=rows["is_developer"].astype(int) * 2 ** returning.cumsum() // 2
    )
    rows = rows[sizes.between(1, MAX_REPEAT_SIZE)]
    if rows.empty:
        return []
    members = _memberships(rows)
    lists = pd.factorize(rows["list_id"])[0]
    places = lists[members["row"]], members["position"].to_numpy()
    set_sizes, masks = np.zeros((2, lists[-1] + 1, members["position"].max() + 1), int)
    np.add.at(set_sizes, places, 1)
    np.add.at(masks, places, rows["bit"].to_numpy()[members["row"]])

    observations = []
    patterns = pd.DataFrame(np.hstack([set_sizes, masks]))
    list_sizes = rows.groupby("list_id")["size"].first().to_numpy()
    for size in np.unique(list_sizes):
        counts = patterns[list_sizes == size].value_counts(sort=False)
        halves = np.hsplit(counts.index.to_frame().to_numpy(), 2)
        observations.append(Repeats(int(size), halves[0], halves[1], counts.to_numpy()))
    return observations


def _memberships(rows: pd.DataFrame) -> pd.DataFrame:
    """A row per member of each earlier set. `position` counts sets back, not releases."""
    ages = rows["releases_ago"].list
    members = pd.DataFrame(
        {
            "row": np.repeat(np.arange(len(rows)), ages.len().fillna(0).to_numpy(int)),
            "age": ages.flatten().to_numpy(int),
        }
    )
    members["list_id"] = rows["list_id"].to_numpy()[members["row"]]
    sets = members.groupby(["list_id", "age"])
    numbers = sets.ngroup()
    position = numbers - numbers.groupby(members["list_id"]).transform("min")
    return members.assign(position=position, set_size=sets["row"].transform("size"))


def _simulate(
    problem: Problem, observations: list[Repeats], correlations: tuple[float, ...]
) -> dict[float, tuple[Scores, Scores]]:
    """By correlation: how often each candidate is drawn, NaN if never, and the weights used."""
    rows = problem.target
    members = _memberships(rows)
    lists = pd.factorize(rows["list_id"])[0]
    generator = np.random.default_rng(problem.settings.seed)
    # All lists are drawn at once: list n is the interval from n to n + 1, split among its
    # candidates in proportion to their odds.
    draws = np.arange(lists[-1] + 1)[:, None] + generator.random((lists[-1] + 1, SIMULATION_COUNT))
    results = {}
    for correlation in correlations:
        weights = fit_weights(observations, correlation)
        # A set older than any in training takes the oldest weight.
        own_weights = weights[np.minimum(members["position"].to_numpy(), len(weights) - 1)]
        by_set = first_draw_odds(members["set_size"].to_numpy(), own_weights, correlation)
        odds = np.bincount(members["row"], by_set, len(rows))
        ends = np.cumsum(odds / np.bincount(lists, odds)[lists])
        drawn = np.bincount(np.searchsorted(ends, draws.ravel()), minlength=len(rows))[: len(rows)]
        results[correlation] = np.where(drawn > 0, drawn, np.nan), weights
    return results
