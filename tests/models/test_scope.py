"""What a source cannot see is unknown, and one source never blanks another."""

import random
from datetime import date, timedelta

import pytest

from tests.helpers import Warehouse, write_files
from tests.models.ecosystem import random_ecosystem
from tests.models.stable_system import RELEASE_DAY, stable_system

# A source with later rows adds releases to the calendar, so only those of the system are compared.
FACTS = [
    "from marts.fct_package_releases where release between '2018-07' and '2022-01'",
    "from marts.fct_package_developers",
    "from marts.fct_dependencies where release <= '2022-01'",
    "select * exclude (upload_id, signature_id) from marts.fct_uploads",
    "from marts.fct_bugs where created_at < '2022-01-01'",
    "from reports.rpt_packages",
    "from reports.rpt_package_carriers",
]


@pytest.fixture(scope="module")
def system(made_once):
    return stable_system(made_once)


def by_package(warehouse, columns, table="reports.rpt_packages"):
    return dict(warehouse.rows(f"select package, {columns} from {table}"))


def test_a_stable_system_speaks_for_its_release_day_and_says_so(system):
    assert system.value("select as_of_date from marts.dim_present") == RELEASE_DAY
    output = (system.path.parent / "run.txt").read_text(encoding="utf-8")
    assert "Most in need of help, 2021-08-14 to 2022-02-14" in output
    assert "As of 2021-08-14" in output and "For today's picture" in output
    assert "As of 2021-08-14" in system.path.with_suffix(".html").read_text(encoding="utf-8")


def test_stable_updates_and_vendors_uploads_are_not_development(system):
    assert system.rows("""
        select package, version, is_stable_update, exclusion_reason from marts.fct_uploads
        where not is_development order by all
    """) == [
        ("app", "1.13-1+deb11u1", True, "stable_update"),
        ("app", "1.13-1+deb11u2", True, "stable_update"),
        ("vendor-app", "9", True, "other_vendor"),
        ("viewer", "1.13-1acme1", False, "other_vendor"),
    ]
    people = system.column("select distinct developer from marts.fct_package_developers")
    assert set(people) == {"Ann Alder", "Bo Birch", "Ola Old"}
    assert by_package(system, "last_uploader")["app"] == "Bo Birch"


def test_a_vendors_package_is_unknown_and_not_abandoned(system):
    assert system.rows("""
        select expected_bugs, no_upload_probability, carrier_count
        from reports.rpt_attention where package = 'vendor-app'
    """) == [(None, None, None)]
    shown = system.cli("developers", "vendor-app").stdout
    assert "uploads of vendor-app are not loaded" in shown and "There now" not in shown


def test_a_system_says_when_somebody_was_last_seen_and_never_that_they_went_quiet(system):
    roles = dict(
        system.rows("select (package, developer), role from reports.rpt_developer_forecast")
    )
    assert roles["core", "Ann Alder"] == roles["app", "Bo Birch"] == "there now"
    assert roles["linker", "Ola Old"] == "not seen lately"
    shown = system.cli("developers", "linker").stdout + system.cli("developer", "Ola Old").stderr
    assert (
        "Ola Old (2019-05-10)" in shown and "last seen on a loaded package on 2019-05-10" in shown
    )
    assert "quiet" not in shown and "Nobody" not in shown


def test_a_stable_system_keeps_its_graph_and_reach_follows_binaries(system):
    reach = by_package(system, "transitive_dependent_count")
    assert reach == {"core": 4, "linker": 1, "app": 1, "viewer": 0, "vendor-app": 0}


def test_the_cves_that_a_changelog_names_are_fixes(system):
    counts = by_package(system, "bug_count", "marts.fct_package_releases where release = '2021-01'")
    assert (counts["core"], counts["app"]) == (4, 2)


def silent_tables(seed):
    """Any of the tables, about other packages and at any dates. A fact may be missing."""
    rng = random.Random(seed)
    releases = {
        f"{year}-{month:02}": date(year, month, 1) for year in (2019, 2023) for month in (1, 7)
    }
    days = [date(2019, 1, 1) + timedelta(days=rng.randrange(2000)) for _ in range(40)]
    rows = {
        "releases": ["release,release_date", *(f"{name},{day}" for name, day in releases.items())],
        "packages": ["release,package", *(f"{name},tool" for name in releases)],
        "dependencies": ["release,package,depends_on", f"{rng.choice([*releases])},tool,helper"],
        "uploads": ["package,uploaded_at,developer", *(f"tool,{day},Tia Tool" for day in days)],
        "bugs": ["bug_id,package,created_at", *(f"{n},tool,{day}" for n, day in enumerate(days))],
    }
    left_out = {0: (), 1: ("packages", "releases"), 2: ("packages", "uploads")}[seed]
    return {f"{name}.csv": "\n".join(lines) for name, lines in rows.items() if name not in left_out}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.trial
def test_a_source_that_is_silent_on_a_package_changes_none_of_its_facts(system, tmp_path, seed):
    both = system.copy(tmp_path)
    both.cli("ingest", "tables", write_files(tmp_path / "tables", silent_tables(seed)))
    both.build()
    assert both.value("select count(*) from marts.fct_bugs where package = 'tool'") == 40
    for query in FACTS:
        of_system = f"from ({query}) where package not in ('tool', 'helper') order by all"
        assert both.rows(of_system) == system.rows(of_system) != [], query


def test_a_teams_tables_add_to_a_system_and_speak_for_their_own_packages(system, tmp_path):
    days = (date(2020, 1, 5) + timedelta(weeks=3 * n) for n in range(30))
    tables = {
        "bugs.csv": "bug_id,package,created_at\n" + "".join(f"t{day},App,{day}\n" for day in days),
        "dependencies.csv": "package,depends_on\nviewer,linker\n",
    }
    both = system.copy(tmp_path)
    both.cli(
        "ingest",
        "tables",
        write_files(tmp_path / "tables", tables),
        "--complete-until",
        RELEASE_DAY,
    )
    both.build().cli("forecast")
    signals = by_package(both, "bug_signal", "reports.rpt_bug_forecast")
    assert signals == {"app": "reports", "core": "fixes", "linker": "fixes", "viewer": "fixes"}
    assert by_package(both, "expected_bugs", "ml.bug_forecast")["core"] > 1
    counts = "from marts.fct_package_releases where release in ('2019-07', '2020-07')"
    assert both.rows(f"select bug_count {counts} and package = 'app' order by release") == [
        (None,),
        (9,),
    ]
    edges = "select package, depends_on from reports.rpt_dependencies"
    assert set(both.rows(edges)) == {*system.rows(edges), ("viewer", "linker")}
    assert "bugs or fixes" in both.cli("bugs").stdout


def test_a_folder_that_ends_sooner_blanks_nothing_and_makes_nobody_quiet(system, tmp_path):
    days = [RELEASE_DAY - timedelta(days=5 + 20 * n) for n in range(30)]
    tables = {
        "packages.csv": "package\ntool\n",
        "bugs.csv": "bug_id,package,created_at\n" + "".join(f"t{day},tool,{day}\n" for day in days),
        "uploads.csv": "package,uploaded_at,developer\n"
        + "".join(f"tool,{day},Tia Tool\n" for day in days),
    }
    both = system.copy(tmp_path)
    both.cli("run", "tables", write_files(tmp_path / "tables", tables))
    assert both.value("select as_of_date from marts.dim_present") == date(2021, 8, 10)
    facts = "(status, version, maintainer, transitive_dependent_count)"
    assert by_package(both, facts).items() > by_package(system, facts).items()
    activity = dict(both.rows("select developer, is_active from reports.rpt_developers"))
    assert activity == {"Ann Alder": True, "Bo Birch": True, "Ola Old": None, "Tia Tool": True}


@pytest.mark.trial
def test_a_day_knows_packages_newer_than_its_listing_and_no_later_tracker(warehouse, tmp_path):
    uploads = [("old", date(2019, 1, 5) + timedelta(weeks=n)) for n in range(150)]
    uploads += [("new", date(2021, 2, 1)), ("newer", date(2021, 6, 1))]
    tables = {
        "releases.csv": "release,release_date\na,2019-01-01\nb,2020-01-01\nc,2021-01-01\n",
        "packages.csv": "release,package\na,old\nb,old\nc,old\n",
        "bugs.csv": "bug_id,package,created_at\n1,old,2021-07-01\n",
        "uploads.csv": "package,uploaded_at,developer,closed_bug_count\n"
        + "".join(f"{package},{day},Tia Tool,1\n" for package, day in uploads),
    }
    warehouse.cli("ingest", "tables", write_files(tmp_path / "tables", tables))
    warehouse.cli("build", "--as-of", "2021-05-01")
    assert by_package(warehouse, "(status, bug_signal)") == {
        "old": ("present", "fixes"),
        "new": ("present", "fixes"),
    }


@pytest.mark.trial
def test_stray_dates_and_letter_case_change_no_answer_and_are_named(tmp_path):
    world = random_ecosystem(5, release_count=6)
    clean, messy = (Warehouse(tmp_path / name / "test.duckdb") for name in ("clean", "messy"))
    clean.cli("ingest", "tables", world.write(tmp_path / "clean-tables"))
    clean.build().cli("forecast")

    for bug in world.bugs[::3]:
        bug["package"] = bug["package"].upper()
    world.bugs.append(world.bugs[0] | {"bug_id": "late", "created_at": "2021-06-01"})
    world.uploads.append(world.uploads[0] | {"version": "0.1", "uploaded_at": "1970-01-01"})
    world.uploads.append(world.uploads[0] | {"version": "9", "uploaded_at": "2019-03-01"})
    notes = messy.cli("run", "tables", world.write(tmp_path / "messy-tables")).stderr
    assert f"bugs.csv, row {len(world.bugs) + 1} (2021-06-01)" in notes
    assert f"uploads.csv, row {len(world.uploads)} (1970-01-01)" in notes
    assert "do not count" in notes and "2 stray_date" in notes
    for table in ("marts.fct_package_releases", "ml.bug_forecast", "reports.rpt_attention"):
        assert (
            messy.rows(f"from {table} order by all")
            == clean.rows(f"from {table} order by all")
            != []
        )
