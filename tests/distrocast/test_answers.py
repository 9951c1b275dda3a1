"""The answers, on a distribution small enough to know them."""

import csv
import io
import json
from math import log2, prod

import pytest

from tests.helpers import Warehouse, copy_project, write_files

YEARS = range(2014, 2021)
# Who uploads each package, and for which years' releases.
WORK = [
    ("libcore", "Quinn Quiet", range(2014, 2017)),
    ("libcore", "Ollie Out", [2016]),
    ("libcore", "Hana Helper", [2017]),
    ("app", "Hana Helper", YEARS),
    ("app", "Ollie Out", [2020]),
    ("app", "Nia New", [2021]),
    ("plugin", "Sol Solo", YEARS),
    ("=tool", "Sol Solo", [2019]),
]
BUG_COUNTS = {"libcore": [9] * 6, "app": [3, 3, 3, 3, 2, 8], "plugin": [0, 0, 0, 0, 4, 1]}
PACKAGES = {
    "libcore": "libs,Core Team <core@example.org>",
    "app": "universe/utils,Hana Helper <hana@example.org>",
    "plugin": "utils,",
    "=tool": "devel,",
}


def table(header, rows):
    return "\n".join([header, *rows]) + "\n"


@pytest.fixture(scope="module")
def small(made_once):
    uploads = [
        # The cycle of 2021 has only just begun.
        f"{package},{min(f'{year}-06-01', '2020-08-01')},{person},{year}.{n}"
        for n, (package, person, years) in enumerate(WORK)
        for year in years
    ]
    bugs = [
        f"CVE-{year}-{len(package)}{n},{package},{year}-08-01"
        for package, counts in BUG_COUNTS.items()
        for year, count in zip(YEARS, counts, strict=False)
        for n in range(count)
    ]
    # In the cycle that is going on, and in the half-year that lies between two windows.
    bugs += [
        f"CVE-2020-{len(name)}{n},{name},2020-08-01"
        for name, count in (("libcore", 9), ("app", 8))
        for n in range(count)
    ]
    bugs.append("CVE-2020-1,plugin,2020-02-01")
    tables = {
        "releases.csv": table(
            "release,release_date", (f"r{year},{year}-07-01" for year in [*YEARS, 2021])
        ),
        "packages.csv": table(
            "release,package,section,maintainer",
            (f"r2014,{package},{facts}" for package, facts in PACKAGES.items()),
        ),
        "dependencies.csv": "release,package,depends_on\nr2014,app,libcore\nr2014,plugin,app\n",
        "uploads.csv": table("package,uploaded_at,developer,version", uploads),
        "bugs.csv": table("bug_id,package,created_at", bugs),
    }

    def fill(directory):
        warehouse = Warehouse(directory / "test.duckdb")
        folder = write_files(directory / "tables", tables)
        warehouse.cli("ingest", "tables", folder, "--complete-until", "2020-09-01")
        opt_outs = {"seeds/developer_opt_outs.csv": "name,email,reason\nollie out,,asked to\n"}
        project = write_files(copy_project(directory / "project"), opt_outs)
        warehouse.dbt("build", "--exclude-resource-type", "unit_test", project=project)
        warehouse.cli("forecast")

    return Warehouse(made_once("small", fill) / "test.duckdb")


def ask(warehouse, *arguments):
    return json.loads(warehouse.cli(*arguments, "--format", "json").stdout)


def roles(rows):
    return {row["developer"]: row["role"] for row in rows}


def test_attention_leads_with_the_buggy_library_that_nobody_uploads(small):
    rows = {row["package"]: row for row in ask(small, "attention")}
    library = rows["libcore"]
    assert (library["rank"], library["release"]) == (1, "r2020")
    assert (library["dependent_count"], library["transitive_dependent_count"]) == (1, 2)
    assert library["last_uploaded_at"] == "2017-06-01 00:00:00"
    assert library["carrier_count"] == 0
    assert library["score"] == pytest.approx(library["neglect_probability"] * log2(2 + 2) ** 0.5)
    assert library["reason"] == (
        "36 CVEs since August 2017 with no upload; last upload 3 years ago; 2 packages need it"
    )
    assert "Hana Helper" in library["helpers"]
    assert not {"Quinn Quiet", "Ollie Out"} & set(library["helpers"])
    assert library["as_of_date"] == "2020-09-01"
    assert rows["app"]["last_uploaded_at"] == "2020-08-01 00:00:00"
    assert rows["app"]["no_upload_probability"] < library["no_upload_probability"]


def test_bug_reasons_state_the_history(small):
    assert {row["package"]: row["reason"] for row in ask(small, "bugs")} == {
        "libcore": "9 bugs in the last 6 months, up from 0; 45 in the last 60 months",
        "app": "8 bugs in the last 6 months, up from 0; 24 in the last 60 months",
        "plugin": "0 bugs in the last 6 months, down from 1; 6 in the last 60 months",
        "=tool": "no recent bugs; judged by packages like it",
    }
    risers = [(row["package"], row["rise"]) for row in ask(small, "bugs", "--risers")]
    assert risers == [("libcore", 9), ("app", 8)]


def test_developers_are_split_by_role_with_their_load_and_reason(small):
    rows = {row["developer"]: row for row in ask(small, "developers", "app")}
    assert rows["Hana Helper"]["role"] == rows["Nia New"]["role"] == "there now"
    assert rows["Hana Helper"]["package_count"] == 1
    assert rows["Hana Helper"]["reason"].startswith("uploaded 6 of the last 8 versions")
    assert "Ollie Out" not in rows
    library = roles(ask(small, "developers", "LibCore"))
    assert library["Hana Helper"] == "could take over"
    assert "Quinn Quiet" not in library
    assert "1 more opted out" in small.cli("developers", "app").stdout
    shown = small.cli("developers", "libcore").stdout
    assert "libcore, 2020-09-01 to 2021-03-01\nNo person was seen on it since 2019-09-01." in shown
    assert "Gone quiet, so not suggested: Quinn Quiet (2016-06-01)." in shown


def test_without_takes_a_person_off_the_list(small):
    everybody = roles(ask(small, "developers", "app"))
    del everybody["Hana Helper"]
    assert roles(ask(small, "developers", "app", "--without", "hana helper")) == everybody
    assert "Did you mean Hana Helper?" in small.error("developers", "app", "--without", "hana")


def test_a_developers_sole_packages_and_those_they_would_suit(small):
    def packages(name, relation):
        return {
            row["package"] for row in ask(small, "developer", name) if row["relation"] == relation
        }

    assert packages("Sol Solo", "alone") == {"plugin", "=tool"}
    assert packages("Hana Helper", "alone") == set()
    assert "libcore" in packages("Hana Helper", "would suit")
    assert "has gone quiet since 2016-06-01" in small.cli("developer", "Quinn Quiet").stderr


def test_a_package_shows_its_history_neighbours_and_links(small):
    found = ask(small, "package", "app")
    assert [row["bug_count"] for row in found["history"]] == [None, 8, 2, 3, 3, 3, 3]
    assert {(row["role"], row["package"]) for row in found["neighbours"]} == {
        ("dependency", "libcore"),
        ("dependent", "plugin"),
    }
    assert len(found["bugs"]) == 30
    assert found["bugs"][0]["url"] == "https://www.cve.org/CVERecord?id=CVE-2020-30"
    assert "CVE-2020-30" in small.cli("package", "app").stdout
    assert "Did you mean plugin?" in small.error("package", "plugn")


def test_a_binarys_name_leads_to_its_source(demo):
    binary, source = demo.rows("""
        select binary_name, package from marts.fct_binaries
        where release = 'sim12' and binary_name not in (select package from marts.fct_binaries)
        order by all limit 1
    """)[0]
    assert ask(demo, "package", binary)["package"] == source
    components = {row["package"] for row in ask(demo, "bugs", "--component", "Universe")}
    query = (
        "select package from marts.fct_package_releases where release = 'sim12' and component = ?"
    )
    assert components == set(demo.column(query, "universe")) != set()


@pytest.mark.parametrize(
    ("command", "arguments", "expected"),
    [
        ("attention", ["--team", "core team"], {"libcore"}),
        ("bugs", ["--maintainer", "hana@"], {"app"}),
        ("attention", ["--section", "utils,devel"], {"app", "plugin", "=tool"}),
        ("bugs", ["--section", "utils", "--name", "P*"], {"plugin"}),
        ("attention", ["--name", "'; drop table x --"], set()),
    ],
)
def test_filters(small, command, arguments, expected):
    assert {row["package"] for row in ask(small, command, *arguments)} == expected


def test_a_file_of_names_reports_those_it_cannot_find(small, tmp_path):
    names = write_files(tmp_path, {"mine": '\ufeff# mine\r\n"App",\r\n\r\n=tool\r\nnonesuch\r\n'})
    result = small.cli("attention", "--packages", names / "mine", "--format", "csv")
    assert {row["package"] for row in csv.DictReader(io.StringIO(result.stdout))} == {
        "app",
        "'=tool",
    }
    assert "nonesuch" in result.stderr


def test_the_attention_backtest_counts_packages_whose_outcome_is_known(small, tmp_path):
    warehouse = small.copy(tmp_path)
    assert "Table 4" in warehouse.cli("evaluate", "--task", "attention").stdout
    # Bugs come in August and uploads in June. The window of r2019 is the last that has run out.
    assert warehouse.rows("""
        select release, case_count, package_count from reports.rpt_attention_backtest
        where ranking = 'attention'
    """) == [("r2017", 2, 4), ("r2018", 3, 4), ("r2019", 3, 4)]
    assert set(warehouse.rows("select model, baseline from ml.comparisons")) == {
        ("attention", "recent_bugs"),
        ("default", "recent_bugs"),
        ("default", "attention"),
    }


@pytest.mark.parametrize("part", ["risk", "importance"])
def test_attention_sorts_by_either_part(demo, part):
    rows = [row for row in ask(demo, "attention", "--sort", part) if row[part] is not None]
    assert [row[part] for row in rows] == sorted((row[part] for row in rows), reverse=True)
    assert [row["rank"] for row in rows] != sorted(row["rank"] for row in rows)
    assert min(chance for row in rows for chance in row["helper_probabilities"]) >= 0.05


def test_a_plan_keeps_its_cap_and_says_what_it_leaves_open(demo):
    rows = ask(demo, "plan", "--limit", "60", "--max-per-person", "1")
    given = [row["developer"] for row in rows if row["developer"]]
    assert [row["rank"] for row in rows] == list(range(1, 61))
    assert 0 < len(given) == len(set(given)) < 60
    assert all(row["reason"].startswith("left open") == (not row["developer"]) for row in rows)
    assert ask(demo, "plan", "--name", "nonesuch") == []


def test_a_load_of_many_packages_lowers_a_persons_fit(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    (first,) = ask(warehouse, "plan", "--limit", "1")
    change = "update reports.rpt_developers set package_count = pow(10, 18) where developer = ?"
    warehouse.rows(change, first["developer"], read_only=False)
    (second,) = ask(warehouse, "plan", "--limit", "1")
    assert second["developer"] not in (None, first["developer"])


def test_without_puts_first_what_would_be_left_with_nobody(small):
    for command in ("attention", "plan"):
        rows = ask(small, command, "--without", "Sol Solo", "--without", "Nia New")
        assert [row["is_left_with_nobody"] for row in rows] == [True, True, False, False]
        assert sorted(row["who_stays"] for row in rows[2:]) == ["nobody already", "others"]
        assert {row["package"] for row in rows[:2]} == {"plugin", "=tool"}
        named = {name for row in rows for name in row.get("helpers", [row.get("developer")])}
        assert named - {None} == {"Hana Helper"}


def test_without_raises_the_chances_of_those_who_stay(small):
    before = {row["developer"]: row["probability"] for row in ask(small, "developers", "app")}
    leaver = before.pop("Hana Helper")
    only_she = leaver * prod(1 - chance for chance in before.values())
    rows = ask(small, "developers", "app", "--without", "Hana Helper")
    assert {row["developer"]: row["probability"] for row in rows} == pytest.approx(
        {name: chance / (1 - only_she) for name, chance in before.items()}
    )


def test_reasons_for_outsiders_are_true_to_the_data(demo):
    claims = demo.rows("""
        select developer,
            regexp_extract(reason, 'shared (\\d+) packages? with (.+)',
                ['count', 'other'])
        from reports.rpt_developer_forecast where reason like 'has shared %' order by all limit 40
    """)
    assert claims
    work = demo.rows("""
        select developer, list(distinct package) from marts.fct_package_developers group by 1
    """)
    packages = {developer: set(names) for developer, names in work}
    for developer, claim in claims:
        assert 0 < int(claim["count"]) <= len(packages[developer] & packages[claim["other"]])
