"""The paired tests, on arrays with a known truth."""

from math import sqrt

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau, spearmanr
from sklearn.metrics import average_precision_score, ndcg_score, roc_auc_score

from ml.bugs.metrics import bug_measure, bug_metrics
from ml.outcomes import Outcome
from ml.pairs import choose_pairs, parse_requests
from ml.risks.metrics import ranking_measure
from ml.risks.orphans import Orphans
from ml.significance import Sample, compare, mann_whitney_p, means
from ml.task import Prediction
from ml.tasks import BUGS, DEVELOPERS, UPLOADS
from warehouse.errors import UserError

pytestmark = pytest.mark.filterwarnings("error")


def sample(size, prefix="p", **measures):
    return Sample([f"{prefix}{number}" for number in range(size)], measures)


def of_means(ours, theirs, prefix="p"):
    return sample(len(ours), prefix, a=means({"mrr": ours}), b=means({"mrr": theirs}))


def of_bugs(true, ours, theirs):
    true, ours, theirs = (np.array(values, float) for values in (true, ours, theirs))
    found = compare(
        {"r": sample(len(true), a=bug_measure(true, ours), b=bug_measure(true, theirs))},
        [("a", "b")],
        seed=0,
    )
    return {each.metric: each for each in found if each.release == "r"}


def pooled(**samples):
    return compare(samples, [("a", "b")], seed=0)[-1]


@pytest.mark.parametrize("seed", range(3))
def test_a_resamples_metrics_are_those_of_its_packages_written_out(seed):
    generator = np.random.default_rng(seed)
    true = generator.negative_binomial(1, 0.4, 600).astype(float)
    scores = true + generator.poisson(3, 600)
    copies = generator.poisson(1, (600, 2))
    hits, chances = true > 3, scores / 100
    found = {
        **bug_measure(true, scores)(copies * 1.0),
        **ranking_measure(hits, np.ones(600), scores)(copies * 1.0),
        **UPLOADS.measure(pd.DataFrame({"is_idle": hits}), chances)(copies * 1.0),
    }
    for number, column in enumerate(copies.T):
        rows = np.repeat(np.arange(600), column)
        counts, predicted = true[rows], scores[rows]
        top = np.argsort(-counts, kind="stable")[:25]
        expected = {
            "rho": spearmanr(counts, predicted).statistic,
            "tau": kendalltau(counts, predicted).statistic,
            "rho@25": spearmanr(counts[top], predicted[top]).statistic,
            "tau@25": kendalltau(counts[top], predicted[top]).statistic,
            "ndcg@25": ndcg_score([counts], [predicted], k=25),
            "share@100": bug_metrics(counts, predicted)["share@100"],
            "ap": average_precision_score(hits[rows], predicted),
            "p@100": hits[rows][np.argsort(-predicted, kind="stable")[:100]].mean(),
            "auc": roc_auc_score(hits[rows], predicted),
            "brier": np.mean((chances - hits)[rows] ** 2),
        }
        assert {name: found[name][number] for name in expected} == pytest.approx(expected)


def test_the_same_ranking_has_no_difference_and_a_p_value_of_one():
    generator = np.random.default_rng(0)
    true, scores = generator.poisson(2, 300), generator.random(300)
    found = of_bugs(true, scores, 7 * scores + 1)
    assert list(found) == ["rho@25", "tau@25", "rho", "tau", "ndcg@25", "share@100"]
    assert {each[4:] for each in found.values()} == {(0, 0, 0, 1)}


def test_each_metric_has_its_own_p_value():
    true = np.arange(1000, 0, -1)
    same_top = np.where(true > 800, true, 801 - true)
    found = of_bugs(true, true, same_top)
    assert found["rho"].low > 0.5
    assert found["rho"].p_value == pytest.approx(2 / 1001)
    for metric in ("ndcg@25", "share@100", "rho@25"):
        assert (found[metric].difference, found[metric].p_value) == (0, 1)


def test_pairing_finds_a_small_steady_gain_that_the_u_test_misses():
    better = np.repeat([1.0, 0.0], 200)
    worse = np.concatenate([np.full(10, 0.5), better[10:]])
    found = pooled(r=of_means(better, worse))
    gain, standard_error = 10 * 0.5 / 400, 0.5 * sqrt(0.025 * 0.975 / 400)
    assert found.difference == pytest.approx(gain)
    assert found.low == pytest.approx(gain - 1.96 * standard_error, abs=0.002)
    assert found.high == pytest.approx(gain + 1.96 * standard_error, abs=0.002)
    assert found.p_value < 0.01 < 0.5 < mann_whitney_p(better, worse)


def test_equally_good_models_differ_at_the_5_percent_level_one_time_in_twenty():
    generator = np.random.default_rng(0)
    measures = {str(number): means({"mrr": generator.random(200)}) for number in range(800)}
    pairs = [(str(number), str(number + 400)) for number in range(400)]
    found = compare({"r": sample(200, **measures)}, pairs, seed=0)[:400]
    assert np.mean([each.p_value < 0.05 for each in found]) == pytest.approx(0.05, abs=0.025)
    assert all(each.low > 0 or each.high < 0 for each in found if each.p_value < 0.05)


def test_the_same_packages_again_are_no_new_evidence_but_other_packages_are():
    ours, theirs = np.random.default_rng(0).random((2, 500))
    release = of_means(ours, theirs)
    once = pooled(r=release)
    assert once.release == "(all)"
    assert pooled(r=release, s=release) == once
    others = pooled(r=release, s=of_means(ours, theirs, prefix="q"))
    assert others.high - others.low == pytest.approx((once.high - once.low) / sqrt(2), rel=0.12)


def test_the_pooled_difference_is_the_mean_over_the_releases_that_have_both_models():
    found = pooled(
        small=of_means(np.ones(10), np.zeros(10)),
        large=of_means(np.full(90, 0.5), np.zeros(90)),
        lacking=sample(5, a=means({"mrr": np.ones(5)})),
    )
    assert found.difference == 0.75


def test_a_model_is_measured_as_often_whatever_the_number_of_its_pairs():
    calls = []

    def measure(copies):
        calls.append(copies.shape[1])
        return {"mrr": copies[0]}

    others = {name: means({"mrr": np.ones(3)}) for name in "bcd"}
    compare({"r": sample(3, a=measure, **others)}, [("a", name) for name in others], seed=0)
    assert sum(calls) == 1001


def test_an_interval_skips_the_resamples_in_which_the_metric_is_undefined():
    # A third of the resamples miss the only package with a bug.
    rho = of_bugs([1, 0, 0], [2, 1, 1], [0, 1, 1])["rho"]
    assert (rho.low, rho.difference, rho.high) == (2, 2, 2)


@pytest.mark.parametrize(("size", "p_value"), [(1, 1), (3, 0.25)])
def test_a_few_packages_that_agree_are_no_more_than_a_sign_test_makes_of_them(size, p_value):
    assert pooled(r=of_means(np.ones(size), np.zeros(size)))[4:] == (1, 1, 1, p_value)


@pytest.mark.parametrize(
    ("task", "metric"), [(DEVELOPERS, "mrr_handovers"), (Orphans(), "ap"), (BUGS, "rho")]
)
def test_a_few_cases_among_many_packages_are_no_more_than_a_sign_test_makes_of_them(task, metric):
    def release(first_case):
        is_case = np.isin(np.arange(200), np.arange(3) + first_case)
        rows = pd.DataFrame({"list_id": range(200), task.label: is_case, "is_handover": is_case})
        rows = rows.assign(package=rows["list_id"].astype(str), release="r", developer="Ada")
        rows = rows.assign(is_hit=True, is_own=True, importance=1)
        worse = np.where(is_case, np.nan if task is DEVELOPERS else -1, 0)
        outcome = Outcome(task)
        outcome.add("a", rows, Prediction(is_case * 1.0))
        outcome.add("b", rows, Prediction(worse * 1.0))
        return outcome.sample

    found = compare({"r": release(0), "s": release(2)}, [("a", "b")], seed=0)
    p_values = {each.release: each.p_value for each in found if each.metric == metric}
    assert p_values == {"r": 2 / 2**3, "s": 2 / 2**3, "(all)": 2 / 2**5}


def test_mann_whitney_by_hand():
    # U is 0, as in 2 of the 20 ways to split six values in half.
    assert mann_whitney_p(np.array([1.0, 2, 3]), np.array([4.0, 5, 6])) == pytest.approx(0.1)
    assert mann_whitney_p(np.ones(3), np.ones(3)) == 1


@pytest.mark.parametrize(
    ("wanted", "pairs"),
    [
        ("last:mine, mine:default", [("last", "mine"), ("mine", "default")]),
        ("last", [("default", "last"), ("mine", "last")]),
        ([("mine", "last"), "mine:last"], [("mine", "last")]),
        (None, [("default", "last"), ("mine", "default")]),
    ],
)
def test_the_pairs_are_those_asked_for(wanted, pairs):
    models = ["last", "default", "mine"]
    assert choose_pairs(BUGS, models, parse_requests(wanted), own=["mine"]) == pairs


@pytest.mark.parametrize("wanted", ["a:b:c", "a:", "a:a"])
def test_a_malformed_pair_is_refused(wanted):
    with pytest.raises(UserError, match=f"Cannot compare {wanted}. Name two"):
        parse_requests(wanted)
