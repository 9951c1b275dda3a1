"""The features equal an independent reading of the paper on random small ecosystems."""

from statistics import correlation

import pytest

from ml.bugs import models as bug_models
from ml.developers import models as developer_models
from tests.helpers import Warehouse
from tests.models.ecosystem import random_ecosystem
from tests.models.paper_reading import PaperReading

# Seed, whether --paper, and K.
CASES = [(11, True, 5), (12, False, 3), (13, True, 1), (14, False, 7)]
MODELS = [
    "bug_examples",
    "developer_examples",
    "rpt_release_trends",
    "rpt_neighbour_correlations",
    "int_reach",
]


@pytest.fixture(scope="module", params=CASES, ids=str)
def built(request, made_once):
    seed, paper, k = request.param
    world = random_ecosystem(seed)
    # So that the data covers the first window, whatever was drawn.
    world.bugs.append({"bug_id": 0, "package": "p0", "created_at": "2001-01-01"})

    def fill(directory):
        warehouse = Warehouse(directory / "test.duckdb")
        tables = world.write(directory / "tables")
        warehouse.cli("ingest", "tables", tables, "--complete-until", "2020-01-01")
        variables = f"{{paper: {paper}, developer_history_releases: {k}, reach_cutoffs: 99}}"
        warehouse.dbt(
            *("build", "--resource-type", "model", "--resource-type", "seed", "--vars", variables),
            *("--select", *(f"+{model}" for model in MODELS)),
        )

    warehouse = Warehouse(made_once(f"random-{seed}", fill) / "test.duckdb")
    world.bugs.pop()
    return warehouse, PaperReading(world, paper=paper, k=k)


def test_bug_features_labels_and_eligibility(built):
    warehouse, paper = built
    columns = ", ".join(bug_models.AUTOREGRESSIVE_FEATURES + bug_models.NEIGHBOUR_FEATURES)
    rows = warehouse.rows(f"""
        select release, package, bug_count, is_eligible, {columns}
        from training.bug_examples where release not like 'after-%'
    """)
    expected = [
        (name, s, paper.bugs(s, t), paper.is_ranked_for_bugs(s, t), *paper.bug_features(s, t))
        for t, name in enumerate(paper.names)
        for s in paper.listings[t]
    ]
    assert sorted(rows) == sorted(expected)


def test_developer_sets(built):
    warehouse, paper = built
    rows = warehouse.rows("select release, package, developer from marts.fct_package_developers")
    expected = [
        (name, package, person)
        for t, name in enumerate(paper.names)
        for package in paper.listings[t]
        for person in paper.developers(package, t)
    ]
    assert sorted(rows) == sorted(expected)


def test_candidates_their_features_and_labels(built):
    warehouse, paper = built
    columns = developer_models.AUTOREGRESSIVE_FEATURES + developer_models.network_features(paper.k)
    rows = warehouse.rows(f"""
        select release, package, developer, is_own, is_developer, {", ".join(columns)}
        from training.developer_examples
        where is_eligible and (is_own or list_bool_or([*columns('is_neighbour_lag_')]))
    """)
    expected = [
        (
            *(name, s, person),
            *(person in paper.main_list(s, t), person in paper.developers(s, t)),
            *paper.developer_features(s, t, person),
        )
        for t, name in enumerate(paper.names)
        for s in paper.listings[t]
        if paper.main_list(s, t) and paper.developers(s, t)
        for person in paper.candidates(s, t)
    ]
    assert len(expected) > 100
    assert sorted(rows) == sorted(expected)


def test_figure_2(built):
    warehouse, paper = built
    rows = warehouse.rows("""
        select dependency_count, packages_per_developer, bugs_per_package
        from reports.rpt_release_trends order by release_date
    """)
    assert len(rows) == len(paper.names)
    for t, row in enumerate(rows):
        work = [person for s in paper.listings[t] for person in paper.developers(s, t)]
        counts = [count for s in paper.listings[t] if (count := paper.bugs(s, t))]
        mean_count = sum(counts) / len(counts) if counts else None
        assert row == pytest.approx((len(paper.edges[t]), len(work) / len(set(work)), mean_count))


def test_correlation_with_neighbours_bugs(built):
    warehouse, paper = built
    pairs = [
        (paper.bugs(s, t), highest)
        for t, listing in enumerate(paper.listings)
        for s in listing
        if (highest := paper.bug_features(s, t)[4]) is not None
    ]
    assert warehouse.value("""
        select correlation from reports.rpt_neighbour_correlations
        where release = '(all)' and feature = 'dependent_bug_count_max'
    """) == pytest.approx(correlation(*zip(*pairs, strict=True)), abs=1e-8)


def test_reach_counts_every_package_with_a_path(built):
    warehouse, paper = built
    expected = []
    for t, edges in enumerate(paper.edges):
        for package in {end for edge in edges for end in edge}:
            reached, frontier = {package}, {package}
            while frontier:
                frontier = {up for each in frontier for up in paper.dependents(each, t)} - reached
                reached |= frontier
            expected.append((t + 1, package, len(paper.dependents(package, t)), len(reached) - 1))
    query = "from intermediate.int_reach where cutoff_index <= ? order by all"
    assert warehouse.rows(query, len(paper.names)) == sorted(expected)
