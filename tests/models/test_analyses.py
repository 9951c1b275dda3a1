"""Each question in analyses/, against the same answer worked out another way."""

import json
from collections import Counter, defaultdict

import pytest

from tests.helpers import PROJECT


@pytest.fixture(scope="module")
def target(demo, tmp_path_factory):
    """What `dbt docs generate` writes. It compiles the analyses on its way."""
    warehouse = demo.copy(tmp_path_factory.mktemp("docs"))
    warehouse.dbt("docs", "generate")
    return warehouse.path.with_name(f"{warehouse.path.name}.dbt")


@pytest.fixture(scope="module")
def answer(demo, target):
    def rows(name):
        path = target / "compiled" / "distrocast" / "analyses" / f"{name}.sql"
        found = demo.rows(path.read_text(encoding="utf-8"))
        assert found
        return found

    return rows


@pytest.fixture(scope="module")
def teams(demo):
    """By package, then by the number in the release's name."""
    found = defaultdict(lambda: defaultdict(set))
    for release, package, developer in demo.rows(
        "select release, package, developer from marts.fct_package_developers where is_set_complete"
    ):
        found[package][int(release[3:])].add(developer)
    return found


@pytest.fixture(scope="module")
def carriers(demo):
    query = "select package, list(developer) from reports.rpt_package_carriers group by 1"
    return dict(demo.rows(query))


@pytest.fixture(scope="module")
def active(demo):
    return set(demo.column("select developer from reports.rpt_developers where is_active"))


def bug_counts(demo, months_ago):
    query = """
        select package, count(*) from marts.fct_bugs, marts.dim_present
        where created_at >= as_of_date - to_months($1)
            and created_at < as_of_date - to_months($1 - 6)
        group by 1
    """
    return Counter(dict(demo.rows(query, months_ago)))


def dependent_counts(demo, release):
    query = "select depends_on from marts.fct_dependencies where release = ?"
    return Counter(demo.column(query, release))


def test_dbt_docs_describe_every_model_and_leave_the_forecast_current(demo, target):
    catalog = json.loads((target / "catalog.json").read_text(encoding="utf-8"))
    models = {f"model.distrocast.{path.stem}" for path in (PROJECT / "models").rglob("*.sql")}
    assert models <= catalog["nodes"].keys() and not catalog["errors"]
    assert (target / "index.html").is_file()
    documented = type(demo)(target.with_suffix(""))
    assert documented.cli("bugs").stdout == demo.cli("bugs").stdout


def test_every_analysis_has_a_test():
    names = {path.stem for path in (PROJECT / "analyses").glob("*.sql")}
    # test_conventions.py runs that one, with its variables.
    assert {name for name in names if f"test_{name}" not in globals()} == {"package_neighbourhood"}


def test_biggest_risers(demo, answer):
    rises = bug_counts(demo, months_ago=6) - bug_counts(demo, months_ago=12)
    present = demo.column("select package from ml.bug_forecast")
    wanted = sorted((-rise, package) for package, rise in rises.items() if package in present)
    assert [(-row[3], row[0]) for row in answer("biggest_risers")] == wanted


def test_bug_concentration(demo, answer):
    release, total, top_ten, top_tenth, _ = answer("bug_concentration")[-1]
    counts = demo.column("select bug_count from marts.fct_package_releases where release = 'sim11'")
    assert (release, total) == ("sim11", sum(counts))
    assert top_ten == pytest.approx(sum(sorted(counts)[-10:]) / total)
    assert top_ten < top_tenth < 1


def test_expected_bugs_by_maintainer(demo, answer):
    rows = answer("expected_bugs_by_maintainer")
    ((count, total),) = demo.rows("select count(*), sum(expected_bugs) from ml.bug_forecast")
    assert sum(row[1] for row in rows) == count
    assert sum(row[2] for row in rows) == pytest.approx(total)
    assert len({row[0] for row in rows}) == len(rows)


def test_one_person_packages(demo, answer, carriers):
    needed = demo.column("select package from reports.rpt_packages where dependent_count > 0")
    wanted = {name: carriers[name] for name in needed if len(carriers.get(name, ())) == 1}
    assert {row[0]: [row[2]] for row in answer("one_person_packages")} == wanted


def test_hardest_to_replace(answer, carriers, active):
    wanted = Counter(first for first, *rest in carriers.values() if not rest and first in active)
    assert {row[0]: row[1] for row in answer("hardest_to_replace")} == wanted


def test_deserted_packages(demo, answer, carriers, active):
    present = demo.column("select package from reports.rpt_attention order by rank")
    wanted = [name for name in present if name in carriers and active.isdisjoint(carriers[name])]
    assert [row[0] for row in answer("deserted_packages")] == wanted


def test_untouched_hubs(demo, answer):
    touched = demo.column("""
        select package from marts.fct_uploads
        where uploaded_at + interval 2 year >= (select as_of_date from marts.dim_present)
    """)
    found = {row[0] for row in answer("untouched_hubs")}
    assert found == dependent_counts(demo, "sim12").keys() - set(touched)


def test_newcomer_retention(answer, teams):
    people = {n: set().union(*(sets.get(n, ()) for sets in teams.values())) for n in range(1, 13)}
    rows = {release: counts for release, *counts in answer("newcomer_retention")}
    for number in range(2, 12):
        new = people[number].difference(*(people[n] for n in range(1, number)))
        assert rows.get(f"sim{number:02}", [0, 0]) == [len(new), len(new & people[number + 1])]
    assert "sim01" not in rows


def test_handovers(answer, teams):
    changes = [
        sets[12].isdisjoint(sets[sorted(sets)[-2]])
        for sets in teams.values()
        if 12 in sets and len(sets) > 1
    ]
    assert answer("handovers")[-1][:3] == ("sim12", len(changes), sum(changes))


def test_rising_hubs(demo, answer):
    gains = dependent_counts(demo, "sim12") - dependent_counts(demo, "sim11")
    assert {row[0]: row[3] for row in answer("rising_hubs")} == gains
