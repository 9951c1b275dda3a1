"""Algorithm 1 against the paper's loop, and the forest's search against GridSearchCV."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV

from benchmarks.measure import Race, timed
from ml.bugs import forest
from ml.bugs.metrics import spearman
from ml.bugs.models import AUTOREGRESSIVE_FEATURES
from ml.developers.ranking import reciprocal_ranks
from ml.examples import read_problem, scorable_cutoffs
from ml.settings import Settings
from ml.task import Problem, Task
from ml.tasks import BUGS, DEVELOPERS
from warehouse.connection import reading

# The peers would take hours on everything: the loop gets this many lists, and GridSearchCV the
# paper's grid with a fiftieth of its trees.
_LIST_COUNT = 6000
_TREE_DIVISOR = 50


def race_ranker(model: str) -> Race:
    problem, rows = _latest_problem(DEVELOPERS)
    lists = problem.past["list_id"]
    problem = replace(problem, past=problem.past[lists.isin(lists.unique()[-_LIST_COUNT:])])
    exact = replace(problem, settings=Settings(batch_size=1))
    our_seconds, ours = timed(lambda: DEVELOPERS.models[model](problem), 2)
    peer_seconds, theirs = timed(lambda: DEVELOPERS.models[model](exact))
    mrrs = " and ".join(f"{reciprocal_ranks(rows, p.scores).mean():.4f}" for p in (ours, theirs))
    return Race(f"Training {model}", "batch size 1", our_seconds, peer_seconds, f"MRR {mrrs}")


def race_forest() -> Race:
    training = _latest_problem(BUGS)[0].past
    features = training[AUTOREGRESSIVE_FEATURES].to_numpy(float)
    counts = training["bug_count"].to_numpy(float)
    is_last = (training["cutoff_index"] == training["cutoff_index"].max()).to_numpy()
    tree_counts = [count // _TREE_DIVISOR for count in forest.PAPER_GRID["n_estimators"]]
    grid = {**forest.PAPER_GRID, "n_estimators": tree_counts}
    search = GridSearchCV(
        RandomForestRegressor(),
        grid,
        scoring=make_scorer(spearman),
        cv=[(np.flatnonzero(~is_last), np.flatnonzero(is_last))],
        refit=False,
        n_jobs=-1,
    )
    split = features[~is_last], counts[~is_last], features[is_last], counts[is_last]
    our_seconds, ours = timed(lambda: forest.search(*split, grid))
    peer_seconds, theirs = timed(lambda: search.fit(features, counts).best_params_)
    agreement = "same choice" if ours == theirs else f"{ours} and {theirs}"
    return Race("Forest grid search", "GridSearchCV", our_seconds, peer_seconds, agreement)


def _latest_problem(task: Task) -> tuple[Problem, pd.DataFrame]:
    with reading() as connection:
        index = max(scorable_cutoffs(connection, task).values())
        return read_problem(connection, task, index, Settings())
