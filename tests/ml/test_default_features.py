"""The default models' features and forecasts, on a story small enough to work out by hand."""

import pytest

from tests.helpers import Warehouse, write_files

# Ada leaves two packages to Bo. She comes back to one, after a release without work on it.
UPLOADS = """package,uploaded_at,developer,version
py-a,2019-12-01,Ada,1.0-1
py-b,2019-12-01,Ada,1.0-1
py-c,2019-12-01,Ada,1.0-1
py-a,2020-06-01,Bo,1.0-1.1
py-b,2020-06-01,Bo,2.0-1
zsh,2020-12-01,Cy,1.0-1
py-a,2021-05-02,Ada,1.0-2
late,2021-06-01,Cy,1.0-1
zsh,2021-07-02,Cy,1.0-2
"""
FILES = {
    "releases.csv": "release,release_date\nr1,2020-01-01\nr2,2020-07-01\nr3,2021-01-01\n"
    "r4,2021-07-01\nr5,2022-01-01\n",
    "uploads.csv": UPLOADS,
    "dependencies.csv": "release,package,depends_on\nr4,fresh,zsh\nr4,late,py-a\n",
    "bugs.csv": "bug_id,package,created_at\n0,zsh,2019-01-01\n1,py-a,2021-06-30\n"
    "2,py-a,2021-06-30\n2,py-b,2021-06-30\n3,py-a,2021-07-01\n",
}


@pytest.fixture(scope="module")
def story(made_once):
    def fill(directory):
        warehouse = Warehouse(directory / "test.duckdb")
        result = warehouse.cli("run", "tables", write_files(directory / "tables", FILES))
        (directory / "notes.txt").write_text(result.stderr, encoding="utf-8")

    return Warehouse(made_once("story", fill) / "test.duckdb")


def matches(story, package, columns):
    query = f"""
        select developer, {columns} from features.match_features as matches
        join intermediate.int_signers on matches.developer_id = signature_id
        where release = 'r5' and package = ?
    """
    return {developer: tuple(values) for developer, *values in story.rows(query, package)}


def test_arrivals_skip_releases_without_work(story):
    columns = "recency_rank, own_arrival_count, own_work_rate, own_uploads_of_last_8"
    assert matches(story, "py-a", columns) == {
        "Ada": (1, 2, 1 + 1 / 8, 2),
        "Bo": (2, 1, 1 / 4, 1),
        "Cy": (None, None, None, None),
    }


def test_whoever_took_over_elsewhere_is_a_candidate(story):
    found = matches(story, "py-c", "takeover_count, shared_package_count, recency_rank is not null")
    assert found["Bo"] == (2, 2, False)
    assert found["Cy"] == (None, None, False)


def test_a_package_draws_candidates_from_its_neighbours(story):
    assert story.column("""
        select developer from intermediate.int_cycle_packages as packages
        join intermediate.int_circle_people as people
            on packages.cutoff_index = people.cutoff_index and neighbour_circle = circle_id
        join intermediate.int_signers on people.developer_id = signature_id
        where release = 'r5' and package = 'fresh'
    """) == ["Cy"]


def test_a_package_that_joins_during_a_cycle_is_known_by_its_name_alone(story):
    assert story.rows("""
        select count(*) > 0, count(dependency_count)
        from features.match_features join features.cycle_features using (release, package)
        where release = 'r4' and package = 'late'
    """) == [(True, 0)]


def test_patches_and_new_upstream_versions_are_told_apart(story):
    assert story.rows("""
        select package, is_patched, days_since_upstream from features.cycle_features
        where release = 'r3' and package in ('py-a', 'py-b') order by package
    """) == [("py-a", 1, 213), ("py-b", 0, 30)]


def test_bug_rates_count_bugs_and_days_before_the_release(story):
    assert story.rows("""
        select bug_rate_6m, bug_day_rate_6m, days_since_bug, shared_bug_share
        from features.bug_trend_features where release = 'r4' and package = 'py-a'
    """) == [(2, 1, 1, 0.5)]


def test_a_package_is_idle_in_a_cycle_without_an_upload(story):
    assert story.rows("""
        select package, is_idle from training.upload_examples where release = 'r4' order by package
    """) == [("py-a", False), ("py-b", True), ("py-c", True), ("zsh", True)]


def test_so_short_a_history_gives_the_simple_baselines_and_says_so(story):
    notes = " ".join((story.path.parent / "notes.txt").read_text(encoding="utf-8").split())
    for baseline in ("smoothing", "recency", "idle_rate"):
        assert f"`default` is the simple baseline `{baseline}`" in notes
    assert story.rows("""
        select developer, probability between 0 and 1 from ml.developer_forecast
        where package = 'py-a' order by rank
    """) == [("Ada", True), ("Bo", True)]
    assert story.value("select bool_and((low <= high) is true) from ml.bug_forecast")
