"""Each metric on a case worked by hand, and against scipy or scikit-learn."""

from math import log2, sqrt

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau, spearmanr
from sklearn.metrics import ndcg_score

from ml.bugs.metrics import bug_metrics
from ml.developers.ranking import developer_metrics, rank_candidates


def metrics(true, predicted):
    return bug_metrics(np.array(true, float), np.array(predicted, float))


def test_rho_tau_and_ndcg_by_hand():
    # Average ranks are (4, 2.5, 2.5, 1) and (3, 4, 2, 1). Of six pairs, four agree, one
    # disagrees and one is tied in the truth.
    found = metrics([5, 2, 2, 0], [3, 4, 2, 1])
    assert found["rho"] == pytest.approx(3 / sqrt(4.5 * 5))
    assert found["tau"] == pytest.approx((4 - 1) / sqrt(5 * 6))
    assert found["ndcg@25"] == pytest.approx((2 + 5 / log2(3) + 1) / (5 + 2 / log2(3) + 1))


def test_at_25_means_the_true_top():
    true = list(range(40, 0, -1))
    found = metrics(true, [*range(25), *range(100, 115)])
    assert (found["rho@25"], found["tau@25"]) == pytest.approx((-1, -1))


def test_packages_tied_at_the_edge_of_the_top_100_share_the_place():
    # 99 clear places hold a bug each. Four packages, with 8 bugs between them, tie for the last.
    found = metrics([1] * 99 + [8, 0, 0, 0, 3], [9] * 99 + [5, 5, 5, 5, 0])
    assert found["share@100"] == pytest.approx((99 + 8 / 4) / 110)


@pytest.mark.parametrize("seed", range(5))
def test_rho_tau_and_ndcg_match_the_libraries_where_there_are_many_ties(seed):
    generator = np.random.default_rng(seed)
    true = generator.poisson(1.5, 300)
    predicted = true + generator.poisson(2, 300)
    found = metrics(true, predicted)
    assert found["rho"] == pytest.approx(spearmanr(true, predicted).statistic)
    assert found["tau"] == pytest.approx(kendalltau(true, predicted).statistic)
    assert found["ndcg@25"] == pytest.approx(ndcg_score([true], [predicted], k=25))


@pytest.mark.filterwarnings("error")
def test_an_undefined_metric_is_left_out():
    assert metrics([0, 0], [1, 2]) == {"packages": 2}
    assert set(metrics([1, 2], [3, 3])) == {"ndcg@25", "share@100", "packages"}
    assert metrics([1, 2], [1, 2])["tau"] == 1


def candidate_lists(*lists):
    """Each list is a string with a letter per candidate, in capitals for a right answer."""
    return pd.DataFrame(
        {"list_id": n, "developer": name.lower(), "is_hit": name.isupper(), "is_handover": n > 0}
        for n, names in enumerate(lists)
        for name in names
    )


def test_mrr_by_hand():
    rows = candidate_lists("Ab", "abCD", "ab", "aB")
    # Ranks 1 and 3, then a right answer that is no candidate, and one that the model leaves out.
    found = developer_metrics(rows, np.array([2, 1, 4, 3, 2, 1, 2, 1, 1, np.nan]))
    assert found["mrr"] == pytest.approx((1 + 1 / 3) / 4)
    assert found["mrr_handovers"] == pytest.approx(1 / 3 / 3)
    assert (found["candidate_recall"], found["packages"], found["handovers"]) == (0.5, 4, 3)


def test_ranks_have_no_ties_and_list_a_person_once():
    ranked = rank_candidates(candidate_lists("abca"), np.array([1.0, 1.0, 1.0, 0.0]))
    assert ranked[["developer", "rank"]].to_numpy().tolist() == [["a", 1], ["b", 2], ["c", 3]]
