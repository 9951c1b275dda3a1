"""Each metric on a case worked by hand, and against scipy or scikit-learn."""

from math import log2, sqrt

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import ndcg_score

from ml.bugs.metrics import bug_metrics
from ml.developers.ranking import developer_metrics, rank_candidates
from ml.significance import compare_means, mann_whitney_p
from ml.tasks import BUGS, DEVELOPERS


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
def test_rho_and_ndcg_match_the_libraries_where_there_are_many_ties(seed):
    generator = np.random.default_rng(seed)
    true = generator.poisson(1.5, 300)
    predicted = true + generator.poisson(2, 300)
    found = metrics(true, predicted)
    assert found["rho"] == pytest.approx(spearmanr(true, predicted).statistic)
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


def test_mann_whitney_by_hand():
    # U is 0, as in 2 of the 20 ways to split six values in half.
    assert mann_whitney_p(np.array([1.0, 2, 3]), np.array([4.0, 5, 6])) == pytest.approx(0.1)
    assert mann_whitney_p(np.ones(3), np.ones(3)) == 1


def test_the_paired_interval_finds_a_small_steady_gain_that_the_unpaired_test_misses():
    rows = candidate_lists(*["Ab"] * 200, *["ab"] * 200)
    better = np.tile([1.0, 0.0], 400)
    worse = np.concatenate([np.tile([0.0, 1.0], 10), better[20:]])
    scores = {"lr_auto": better, "majority_auto": worse}
    ranks = {model: DEVELOPERS.by_package(rows, values) for model, values in scores.items()}
    (found,) = DEVELOPERS.compare_as_paper(rows, ranks, 0)
    gain, standard_error = 10 * 0.5 / 400, 0.5 * sqrt(0.025 * 0.975 / 400)
    assert found.difference == pytest.approx(gain)
    assert found.low == pytest.approx(gain - 1.96 * standard_error, abs=0.002)
    assert found.high == pytest.approx(gain + 1.96 * standard_error, abs=0.002)
    assert found.p_value > 0.5
    assert DEVELOPERS.compare_as_paper(rows, ranks, 0) == [found]


def test_a_bug_comparison_is_the_difference_of_the_two_metrics():
    generator = np.random.default_rng(0)
    true = generator.poisson(5, 80).astype(float)
    scores = {
        "forest_depn": true + generator.normal(0, 0.5, 80),
        "forest_auto": generator.normal(0, 1, 80),
    }
    found = BUGS.compare_as_paper(pd.DataFrame({"bug_count": true}), scores, 0)
    good, poor = (metrics(true, predicted) for predicted in scores.values())
    assert [each.metric for each in found] == ["rho@25", "tau@25", "rho", "tau"]
    for each in found:
        assert each.difference == pytest.approx(good[each.metric] - poor[each.metric])
        assert 0 < each.low < each.difference < each.high


@pytest.mark.filterwarnings("error")
def test_an_interval_skips_the_resamples_in_which_the_metric_is_undefined():
    # A third of the resamples miss the only package with a bug.
    rows = pd.DataFrame({"bug_count": [1, 0, 0]})
    scores = {"default": np.array([2.0, 1, 1]), "smoothing": np.array([0.0, 1, 1])}
    found = {each.metric: each for each in BUGS.compare(rows, scores, [tuple(scores)], 0)}
    assert (found["rho"].low, found["rho"].difference, found["rho"].high) == (2, 2, 2)


def test_the_interval_of_a_single_package_is_its_difference():
    (found,) = compare_means("mrr", {"a": np.ones(1), "b": np.zeros(1)}, [("a", "b")], 0)
    assert (found.low, found.difference, found.high) == (1, 1, 1)
