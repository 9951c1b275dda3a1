"""The default models through `evaluate` and `forecast`."""

import pytest

from ml.tasks import TASKS
from tests.helpers import needs_real_data


def test_the_default_models_read_only_features(demo):
    features = demo.column(
        "select column_name from duckdb_columns() where schema_name = 'features'"
    )
    catalog = demo.rows(
        "select task, list(column_name) from training.feature_catalog group by task"
    )
    assert {task for task, _ in catalog} == {task.name for task in TASKS}
    assert all(set(columns) <= set(features) for _, columns in catalog)


def test_every_package_gets_a_whole_forecast_even_with_no_history(demo):
    assert demo.rows("""
        select count(*) filter (recent_bug_count = 0) > 0,
            bool_and((expected_bugs > 0 and isfinite(expected_bugs) and low <= high) is true)
        from features.bug_features left join ml.bug_forecast using (release, package)
        where release = 'sim12'
    """) == [(True, True)]
    assert not demo.rows("""
        select package from marts.fct_package_releases where release = 'sim12'
        except (
            select package from ml.developer_forecast where probability between 0 and 1
            intersect select package from ml.upload_forecast
            where no_upload_probability between 0 and 1
        )
    """)


def test_an_ablation_compares_the_default_with_itself_less_each_family(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    warehouse.cli("evaluate", "--task", "uploads", "--test-releases", "sim12", "--ablation")
    briers = dict(warehouse.rows("select model, value from ml.metrics where metric = 'brier'"))
    default = briers.pop("default")
    assert set(briers) == {"idle_rate", "without_uploads", "without_people", "without_graph"}
    query = "select baseline, difference from ml.comparisons where model = ? and metric = ?"
    differences = dict(warehouse.rows(query, "default", "brier"))
    assert differences == pytest.approx({name: default - brier for name, brier in briers.items()})
    assert 0 not in differences.values()
    assert warehouse.value("select sum(cases) from ml.calibration") == warehouse.value(
        "select count(*) from ml.upload_scores where model = 'default'"
    )
    assert (warehouse.path.with_suffix(".results") / "table3_calibration.csv").exists()


@needs_real_data
def test_the_defaults_beat_the_simple_baselines_on_a_real_system(jaunty, tmp_path):
    warehouse = jaunty.copy(tmp_path)
    models = "default,smoothing,recency,idle_rate"
    warehouse.cli("evaluate", "--models", models, "--test-releases", "gutsy")
    gains = dict(warehouse.rows("select metric, difference from ml.comparisons"))
    assert min(gains["rho"], gains["mrr"], gains["mrr_handovers"], -gains["brier"]) > 0.005
    checks = dict(warehouse.rows("select metric, value from ml.metrics where model = 'default'"))
    assert 0.75 < checks["interval_coverage"] < 0.95
    assert checks["new_mrr"] > checks["new_mrr_of_busiest"]
