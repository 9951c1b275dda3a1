"""`python -m benchmarks.graph_gain`: how much of the paper's gain for developers is the graph's.

Its network features include the package's own people from two to K releases ago, which need no
graph. So `lr_own` and `mlp_own` here are the `_depn` models with every neighbour taken away.
"""

from dataclasses import replace

import pandas as pd

from ml.examples import read_problem, scorable_cutoffs
from ml.settings import Settings
from ml.significance import ALL_RELEASES, Comparison, Sample, compare
from ml.task import Problem
from ml.tasks import DEVELOPERS
from warehouse.commands import DatabaseOption, run_command, split_list
from warehouse.connection import reading
from warehouse.errors import UserError
from warehouse.terminal import print_rows

_KINDS = ("lr", "mlp")
# `majority_1` is Majority as the paper reports it, with K = 1.
_PAIRS = [
    pair
    for kind in _KINDS
    for pair in (
        (f"{kind}_auto", "majority_auto"),
        (f"{kind}_auto", "majority_1"),
        (f"{kind}_own", "majority_auto"),
        (f"{kind}_own", f"{kind}_auto"),
        (f"{kind}_depn", f"{kind}_own"),
    )
]


def graph_gain(test_releases: str = "2018-01,2018-07,2019-01", db: DatabaseOption = None) -> None:
    """Print the differences in MRR, pooled over the releases."""
    samples = {}
    with reading(spills=True) as connection:
        settings, indices = Settings.of_build(connection), scorable_cutoffs(connection, DEVELOPERS)
        for release in split_list(test_releases):
            if release not in indices:
                raise UserError(f"Cannot score {release}, only {', '.join(indices)}.")
            problem, rows = read_problem(connection, DEVELOPERS, indices[release], settings)
            samples[release] = _sample(problem, rows)
    tests = compare(samples, _PAIRS, settings.seed)
    pooled = [test for test in tests if (test.release, test.metric) == (ALL_RELEASES, "mrr")]
    print_rows(Comparison._fields, pooled)


def _sample(problem: Problem, rows: pd.DataFrame) -> Sample:
    models, measure = DEVELOPERS.models, DEVELOPERS.measure
    majority = models["majority_auto"](problem)
    measures = {
        "majority_auto": measure(rows, majority.scores),
        "majority_1": measure(rows, majority.variants["k=1"]),
    }
    alone = replace(problem, past=_no_graph(problem.past), target=_no_graph(problem.target))
    for kind in _KINDS:
        measures[f"{kind}_own"] = measure(_no_graph(rows), models[f"{kind}_depn"](alone).scores)
        for name in (f"{kind}_auto", f"{kind}_depn"):
            measures[name] = measure(rows, models[name](problem).scores)
    return Sample(rows["package"].unique().tolist(), measures)


def _no_graph(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["is_own"]].assign(
        **dict.fromkeys(rows.filter(like="neighbour").columns, False)
    )


if __name__ == "__main__":
    run_command(graph_gain)
