"""The default models, on arrays whose truth is known."""

import numpy as np
import pandas as pd
import pytest

from ml.bugs import default as bugs
from ml.bugs.intervals import fit_intervals
from ml.calibration import calibration_table
from ml.default_model import DEFAULT, predict
from ml.developers.ranking import developer_metrics, first_time_metrics
from ml.features import columns_of
from ml.learners import fit_chances, fit_network
from ml.settings import Settings
from ml.task import Prediction, Problem
from ml.tasks import BUGS, UPLOADS
from ml.uploads import idle_rate

FAMILIES = {
    "counts": ["bug_rate_6m"],
    "smoothing": ["smoothed_bug_count"],
    "lifetime": ["days_since_bug"],
    "uploads": ["is_patched"],
}


def bug_rows(rates, **columns):
    """Packages with nothing known but their rate."""
    rows = pd.DataFrame(np.nan, index=range(len(rates)), columns=columns_of(FAMILIES))
    known = {
        "bug_rate_6m": rates,
        "smoothed_bug_count": rates,
        "release": "r",
        "as_of_date": "2020-01-01",
        "cutoff_index": 1,
    }
    return rows.assign(**known | columns)


def test_chances_recover_an_interaction_and_ignore_the_other_target_rows():
    generator = np.random.default_rng(0)
    past = generator.random((6000, 3))
    past[:, 2] = np.nan
    truth = np.where((past[:, 0] > 0.5) & (past[:, 1] > 0.5), 0.8, 0.1)
    labels, weights = generator.random(6000) < truth, np.ones(6000)
    chances = fit_chances(past, labels, weights, 0)
    found = chances(past)
    assert np.abs(found - truth).mean() < 0.1
    # With a column that the past never had, and a value far beyond its range.
    target = np.vstack([past[:7], [1e9, 1e9, 5]])
    again = chances(target)
    assert again[:7].tolist() == found[:7].tolist()
    assert 0.5 < again[7] < 0.99


def test_a_negative_feature_is_learned_like_any_other():
    past = -10 * np.random.default_rng(0).random((2000, 1)) - 1
    chances = fit_chances(past, past[:, 0] > -6, np.ones(2000), 0)
    low, high = chances(np.array([[-10.0], [-2.0]]))
    assert low < 0.1 < 0.9 < high


def test_the_network_learns_what_a_linear_model_cannot():
    generator = np.random.default_rng(0)
    terms = generator.normal(size=(6000, 3))
    labels = (terms[:, 0] > 0) == (terms[:, 1] > 0)
    logits = fit_network(terms, labels, np.ones(6000), 0)(terms)
    assert ((logits > 0) == labels).mean() > 0.9
    assert logits.tolist() == fit_network(terms, labels, np.ones(6000), 0)(terms).tolist()


def test_half_of_a_busy_packages_forecast_is_smoothing():
    rates = np.random.default_rng(0).uniform(20, 90, 500)
    past = bug_rows(rates, bug_count=rates.round(), smoothed_bug_count=np.nan)
    target = bug_rows([80.0, 80.0], smoothed_bug_count=[np.nan, 20])
    assert bugs.fit(past, FAMILIES, 0)(target).scores == pytest.approx([80, 40], rel=0.05)


def test_expected_bugs_follow_a_rate_beyond_all_past_ones_and_learn_a_correction():
    generator = np.random.default_rng(0)
    rates, is_patched = generator.gamma(1, 2, 4000), generator.integers(2, size=4000)
    counts = generator.poisson(rates * (0.5 + is_patched))
    past = bug_rows(rates, is_patched=is_patched, bug_count=counts)
    target = bug_rows([1.0, 1.0, 1000.0], is_patched=[0, 1, 0])
    quiet, busy, huge = bugs.fit(past, FAMILIES, 0)(target).scores
    assert (quiet, busy) == pytest.approx((0.5, 1.5), abs=0.2)
    assert huge == pytest.approx(1000, rel=0.1)


def test_a_quiet_package_with_steady_bugs_outranks_one_with_rare_bursts():
    generator = np.random.default_rng(0)
    is_bursty = generator.random(4000) < 0.5
    counts = np.where(is_bursty, 12, 1) * (generator.random(4000) < np.where(is_bursty, 0.05, 0.4))
    past = bug_rows(np.full(4000, 0.5), is_patched=is_bursty * 1, bug_count=counts)
    target = bug_rows([0.5, 0.5], is_patched=[0, 1])
    steady, bursty = bugs.fit(past, FAMILIES, 0)(target).scores
    assert steady > bursty
    assert steady + bursty == pytest.approx(1, abs=0.2)
    assert bugs.fit(past, FAMILIES, 0)(target[1:]).scores.tolist() == [bursty]


@pytest.mark.parametrize(
    ("family", "column"), [(name, columns[0]) for name, columns in FAMILIES.items()]
)
def test_an_ablated_family_reaches_the_model_by_no_path(family, column):
    generator = np.random.default_rng(0)
    is_known = generator.random(2000) < 0.5
    past = bug_rows(np.ones(2000), bug_count=generator.poisson(0.3 + 3 * is_known))
    past[column] = np.where(is_known, 5, np.nan)
    target = bug_rows([1.0, 1.0], bug_count_lag_1=0, package="p", bug_count=0, is_eligible=True)
    target[column] = [5, np.nan]
    _, predictions = predict(BUGS, FAMILIES, past, [target], Settings(ablation=True))
    known, unknown = predictions[DEFAULT].scores
    assert known > 3 * unknown
    assert len(set(predictions[f"without_{family}"].scores)) == 1


def test_bugs_are_learned_where_every_window_has_one():
    rates = np.random.default_rng(0).uniform(1, 9, 500)
    past = bug_rows(rates, bug_count=np.ceil(2 * rates))
    scores = bugs.fit(past, FAMILIES, 0)(bug_rows([5.0])).scores
    assert scores == pytest.approx([10.5], rel=0.1)


@pytest.mark.parametrize(
    ("past_rates", "past_count"), [([], 0), ([0.0] * 500, 0), ([3.0] * 500, 3), ([1.0] * 9, 2)]
)
def test_with_nothing_to_learn_the_default_is_smoothing_and_says_so(past_rates, past_count, capsys):
    past, target = bug_rows(past_rates, bug_count=past_count), bug_rows([3.0, 0.0, np.nan])
    _, predictions = predict(BUGS, FAMILIES, past, [target], Settings(ablation=True))
    prediction = predictions[DEFAULT]
    assert prediction.scores.tolist() == [3, 0, 1.5]
    assert prediction.columns["low"][0] <= 3 <= prediction.columns["high"][0]
    assert np.isfinite([*prediction.columns.values()]).all()
    assert "simple baseline `smoothing`" in " ".join(capsys.readouterr().err.split())
    assert list(predictions) == [DEFAULT]


@pytest.mark.parametrize("shape", [1, 20])
def test_intervals_hold_four_in_five_large_counts_however_bursty(shape):
    generator = np.random.default_rng(0)
    means = generator.uniform(30, 100, 4000)
    counts = generator.poisson(means * generator.gamma(shape, 1 / shape, 4000))
    ends = fit_intervals(means[:2000], counts[:2000])(means[2000:])
    is_covered = (ends["low"] <= counts[2000:]) & (counts[2000:] <= ends["high"])
    assert is_covered.mean() == pytest.approx(0.8, abs=0.05)


def test_many_small_counts_do_not_decide_the_intervals_of_large_ones():
    generator = np.random.default_rng(0)
    means = np.where(generator.random(20_000) < 0.03, 60, 0.3)
    bursts = generator.poisson(means / 3 * generator.gamma(2, 1 / 2, 20_000))
    counts = bursts + generator.poisson(2 * bursts)
    ends = fit_intervals(means, counts)(means)
    is_covered = (ends["low"] <= counts) & (counts <= ends["high"])
    assert is_covered[means > 1].mean() == pytest.approx(0.8, abs=0.05)


def test_hits_and_first_time_developers_by_hand():
    # The right answer is first, fifth and sixth. In the last two lists it is new to the package.
    rows = pd.DataFrame(
        {"list_id": n, "developer": place, "is_hit": place == answer, "is_own": place == 1}
        for n, answer in enumerate([1, 5, 6])
        for place in range(1, 7)
    ).assign(is_handover=False)
    scores = -rows["developer"].to_numpy(float)
    found = developer_metrics(rows, scores) | first_time_metrics(rows, scores)
    assert (found["hit@1"], found["hit@5"]) == pytest.approx((1 / 3, 2 / 3))
    assert (found["first_time"], found["mrr_first_time"]) == pytest.approx((2, (1 / 5 + 1 / 6) / 2))


def test_the_idle_rate_and_its_metrics_by_hand():
    past = pd.DataFrame({"days_since_upload": [10, 20, 800, None], "is_idle": [0, 1, 1, 1]})
    target = pd.DataFrame({"days_since_upload": [5, 200, None]})
    assert idle_rate(Problem(past, target)).scores == pytest.approx([1 / 3, 1 / 2, 11 / 12])
    rows = pd.DataFrame({"release": "r", "package": list("abc"), "is_idle": [True, False, True]})
    metrics = UPLOADS.metrics(rows, Prediction(np.array([0.5, 0.5, 1])))
    assert metrics == pytest.approx({"brier": 0.5 / 3, "auc": 0.75, "packages": 3})


def test_a_calibration_table_by_hand():
    table = calibration_table((0, 0.2, 0.5), np.array([0, 0.1, 0.5]), np.array([0, 1, 1]))
    assert table.to_dict("list") == {
        "band_start": [0, 0.5],
        "predicted": [0.05, 0.5],
        "observed": [0.5, 1],
        "cases": [2, 1],
    }
