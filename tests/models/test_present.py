"""Every answer is as of one day, which need not be a release's, and past forecasts are kept."""

import json
from collections import Counter
from datetime import date, datetime, time

import pytest
from scipy.stats import spearmanr
from sklearn.metrics import average_precision_score

from ml.history import KEPT_DAY_COUNT, KEPT_MONTH_COUNT, remember_forecast
from tests.helpers import Warehouse
from tests.models.cutting import cut_before, has_same_rows
from tests.models.ecosystem import random_ecosystem
from warehouse.connection import writing

# Four months into a window of the demo, and a year before its data ends.
DAY = date(2023, 12, 10)
ANSWERS = [
    "ml.bug_forecast",
    "ml.upload_forecast",
    "ml.developer_forecast",
    "reports.rpt_attention",
    "reports.rpt_packages",
    "reports.rpt_developer_forecast",
    "reports.rpt_bug_forecast",
]


@pytest.fixture(scope="module")
def cut(demo, made_once):
    """The demo as it would have been loaded on that day."""

    def fill(directory):
        warehouse = demo.copy(directory)
        cut_before(warehouse, DAY)
        warehouse.rows("delete from history.forecasts", read_only=False)
        warehouse.build().cli("forecast")

    return Warehouse(made_once("cut-between-releases", fill) / demo.path.name)


@pytest.fixture(scope="module")
def later(cut, made_once):
    """That warehouse after the whole demo is loaded in place of the part."""

    def fill(directory):
        warehouse = cut.copy(directory)
        warehouse.cli("ingest", "demo")
        warehouse.build().cli("forecast")

    return Warehouse(made_once("reloaded", fill) / cut.path.name)


def test_as_of_gives_what_a_warehouse_cut_at_that_day_gives(demo, cut, tmp_path):
    whole = demo.copy(tmp_path)
    output = whole.cli("run", "demo", "--as-of", DAY)
    assert f"{DAY} to 2024-06-10" in output.stdout and "as --as-of asked" in output.stderr
    for table in ANSWERS:
        assert (
            whole.rows(f"from {table} order by all") == cut.rows(f"from {table} order by all") != []
        )


def test_features_between_releases_do_not_see_the_future(demo, cut):
    assert DAY not in demo.column("select release_date from marts.dim_releases")
    columns = (
        "select table_name from duckdb_columns() where schema_name = 'features' and column_name = ?"
    )
    tables = demo.column(columns, "cutoff_index")
    assert len(tables) >= 4
    for table in tables:
        assert DAY in cut.column(f"select distinct as_of_date from features.{table}")
        assert has_same_rows(demo, cut, f"features.{table}", DAY, "release is null"), table


def test_a_backtest_from_a_day_equals_the_forecast_from_that_day(demo, cut, tmp_path):
    whole = demo.copy(tmp_path)
    assert "day_smoothing" in whole.cli("evaluate", "--test-days", "2").stdout
    days = whole.column("select release from ml.metrics where task not in ('neglect', 'orphans')")
    assert set(days) == {str(DAY), "2024-06-10"}
    for scores, forecast in (
        ("score from ml.bug_scores", "expected_bugs from ml.bug_forecast"),
        (
            "no_upload_probability from ml.upload_scores",
            "no_upload_probability from ml.upload_forecast",
        ),
    ):
        backtest = whole.rows(
            f"select package, {scores} where model = 'default' and release = ?", str(DAY)
        )
        assert len(backtest) > 100
        assert set(backtest) <= set(cut.rows(f"select package, {forecast}"))


def test_a_forecast_reads_the_bugs_since_release_day_and_leaves_out_removed_packages(demo):
    assert demo.rows("""
        select package, previous_bug_count from ml.bug_forecast
        where previous_bug_count > 0 order by 1
    """) == demo.rows("""
        select package, count(*) from marts.fct_bugs semi join ml.bug_forecast using (package)
        where created_at >= '2024-06-10' group by 1 order by 1
    """)
    removed = demo.column("select package from reports.rpt_packages where status = 'removed'")
    assert removed and not set(removed) & set(demo.column("select package from ml.bug_forecast"))
    assert "it is removed" in demo.cli("package", removed[0]).stdout


@pytest.mark.trial
def test_with_no_calendar_the_source_that_ends_first_sets_the_day(warehouse, tmp_path):
    world = random_ecosystem(3, release_count=8)
    world.releases, world.packages, world.dependencies = [], [], []
    end = datetime.combine(date(2013, 3, 1), time())
    world.bugs = [bug for bug in world.bugs if bug["created_at"] < end]
    day = max(bug["created_at"] for bug in world.bugs).date().toordinal() + 1
    warehouse.cli("ingest", "tables", world.write(tmp_path / "tables"))
    notes = warehouse.build().cli("forecast").stderr
    assert f"As of {date.fromordinal(day)}, where the bugs of" in notes
    assert "They hold the day back" in notes

    warehouse.build(variables="{as_of: 2013-06-01}").cli("forecast")
    assert warehouse.rows(
        "select count(expected_bugs), count(no_upload_probability) from reports.rpt_attention"
    ) == [(0, 14)]
    assert "bugs are not loaded up to 2013-06-01" in warehouse.error("bugs")


def test_changes_tells_what_entered_and_left_and_why(cut, later):
    def top(warehouse):
        return set(warehouse.column("select package from reports.rpt_attention where rank <= 10"))

    assert "no earlier forecast" in cut.cli("changes").stderr
    rows = json.loads(later.cli("changes", "--top", "10", "--format", "json").stdout)
    changed = {
        kind: {row["package"] for row in rows if row["change"] == kind}
        for kind in ("entered", "left")
    }
    assert changed == {"entered": top(later) - top(cut), "left": top(cut) - top(later)}
    first = rows[0]
    count = later.value(
        "select count(*) from marts.fct_bugs where package = ? and created_at >= ?",
        first["package"],
        DAY,
    )
    assert first["since_date"] == str(DAY) and f"{count} bug" in first["reason"]
    assert f"The earliest is of {DAY}" in later.error("changes", "--since", "2020-01-01")


def test_the_scorecard_scores_the_kept_forecast_on_what_happened(cut, later):
    forecast = dict(cut.rows("select package, expected_bugs from ml.bug_forecast"))
    happened = Counter(
        later.column(
            "select package from marts.fct_bugs where created_at >= ? and created_at < ?",
            DAY,
            date(2024, 6, 10),
        )
    )
    rows = json.loads(later.cli("scorecard", "--format", "json").stdout)
    (rho,) = (row for row in rows if (row["task"], row["metric"]) == ("bugs", "rho"))
    expected = spearmanr(list(forecast.values()), [happened[name] for name in forecast]).statistic
    assert (rho["value"], rho["is_complete"]) == (pytest.approx(expected), True)
    assert 0 < rho["baseline_value"] != rho["value"]
    assert {row["task"] for row in rows} >= {"bugs", "developers", "uploads"}


def test_the_scorecard_scores_the_list_on_the_bugs_whose_time_has_run_out(cut, later):
    scores = dict(cut.rows("select package, score from reports.rpt_attention where score > 0"))
    ((value, baseline, day_count),) = later.rows("""
        select value, baseline_value, day_count from reports.rpt_scorecard
        where task = 'attention' and metric = 'ap'
    """)
    neglected = later.column(
        f"""
        select package from marts.fct_bugs as bugs
        where created_at >= date '{DAY}' and created_at < date '{DAY}' + interval 6 month
            and created_at::date + 90 < date '{DAY}' + ?::int
            and not exists (
                from marts.fct_uploads where package = bugs.package and is_development
                    and uploaded_at::date - created_at::date between 0 and 90
            )
        """,
        day_count,
    )
    hits = [package in neglected for package in scores]
    assert value == pytest.approx(average_precision_score(hits, list(scores.values())))
    assert 0 < baseline != value


def test_the_history_keeps_one_forecast_a_day_in_bounded_space(demo, tmp_path, monkeypatch):
    warehouse = demo.copy(tmp_path)
    monkeypatch.setenv("DISTROCAST_DB", str(warehouse.path))
    with writing() as connection:
        connection.execute("""
            insert into history.forecasts (as_of_date, package)
            select as_of_date - n::integer, 'p' from marts.dim_present, range(3000) as days (n)
        """)
        remember_forecast(connection)
    days = warehouse.column("select distinct as_of_date from history.forecasts order by 1 desc")
    assert len(days) == KEPT_DAY_COUNT + KEPT_MONTH_COUNT - 1
    assert (days[0] - days[KEPT_DAY_COUNT - 1]).days == KEPT_DAY_COUNT - 1
    today = "from history.forecasts where as_of_date = ? order by all"
    assert warehouse.rows(today, days[0]) == demo.rows(today, days[0])
