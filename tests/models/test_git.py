"""One small history in Alpine's layout, from the clone to the answers."""

import json

import pytest

from tests.helpers import Warehouse, write_files
from tests.ingest.git.histories import ANN, BOB, CAT, History, apkbuild, git

DAN = "Dan Driveby <dan@example.org>"
SMALL = [f"small{n}" for n in range(11)]


def recipe(folder, *arguments, **options):
    return {f"{folder}/APKBUILD": apkbuild(folder.split("/")[1], *arguments, **options)}


def write_history(path):
    history = History(path)
    git(path, "remote", "add", "origin", "git@gitlab.example.org:demo/aports.git")
    commit = history.commit
    zlib = {"more": 'subpackages="$pkgname-dev"\nprovides="so:libz.so.1"'}
    needs = 'depends="py-six nowhere"\nmakedepends="zlib-dev tool"'
    small = {f"main/{name}/APKBUILD": apkbuild(name, maintainer="") for name in SMALL}
    commit("2018-02-01", "import", small | {"scripts/ci/run": ""}, DAN)
    commit("2018-03-01", "new", recipe("testing/zlib", **zlib) | recipe("main/tool"))
    commit("2018-03-02", "new", recipe("main/py-six", more="url=https://six.example.org"), BOB)
    commit("2018-03-03", "new", recipe("main/app", more=needs), BOB)
    commit("2018-08-01", "move", {"testing/zlib": None} | recipe("main/zlib", **zlib), DAN)
    message = f"upgrade\n\nFixes #7 and cve-2018-1234\n\nCo-authored-by: {BOB}"
    commit("2018-09-01", message, recipe("main/zlib", "1.1", **zlib), "ann <a@old>", committer=CAT)
    commit("2019-02-01", "for a library", recipe("main/zlib", "1.1", 1, **zlib), DAN)
    commit("2019-02-02", "add a patch", {"main/zlib/a.patch": "+"}, BOB)
    commit("2019-03-01", "disown", recipe("main/zlib", "1.1", 2, "", **zlib), DAN)
    for hour, name in enumerate(SMALL):
        files = recipe(f"main/{name}", maintainer="", more="arch=all")
        commit(f"2019-04-01T{hour:02}:00", f"main/{name}: set arch", files, DAN)
    six = recipe("main/py3-six", more="url=https://six.example.org")
    app = recipe("main/app", more=needs.replace("py-six", "py3-six so:libz.so.1"))
    commit("2019-08-01", "python 3", {"main/py-six": None} | six | app, CAT)
    commit("2019-08-02", "retire", {"main/small0": None} | recipe("unmaintained/small0"), DAN)
    commit("2019-08-03", "rebuild", recipe("main/tool", revision=1), BOB)
    commit("2019-09-01", "new", recipe("main/late") | {".mailmap": f"{ANN} <a@old>"})


@pytest.fixture(scope="module")
def aports(made_once):
    def fill(directory):
        write_history(directory / "repo")
        tables = {
            "bugs.csv": "bug_id,labels,created_at\nB-1,py-six,2018-08-01\nB-2,app;App,2019-08-20\n"
        }
        warehouse = Warehouse(directory / "test.duckdb")
        folder = write_files(directory / "tables", tables)
        warehouse.cli(
            "ingest", "tables", folder, "--complete-until=2019-09-02", "--column=package=labels"
        )
        warehouse.cli("run", "git", directory / "repo")

    return Warehouse(made_once("git", fill) / "test.duckdb")


def test_each_commit_has_its_kind_and_only_work_counts(aports):
    assert aports.rows("""
        select kind, version, developer, exclusion_reason from marts.fct_uploads
        where package = 'zlib' order by uploaded_at
    """) == [
        ("new", "1.0-0", "Ann Author", None),
        ("move", "1.0-0", "Dan Driveby", "move"),
        ("version", "1.1-0", "Ann Author", None),
        ("rebuild", "1.1-1", "Dan Driveby", "rebuild"),
        ("fix", "1.1-1", "Bob Builder", None),
        ("handover", "1.1-2", "Dan Driveby", "handover"),
    ]
    assert aports.column("select kind from marts.fct_uploads where package = 'small0'") == [
        *("sweep", "sweep", "removal")
    ]
    assert "Dan Driveby" not in aports.column("select developer from marts.fct_package_developers")


def test_an_upload_names_its_commit_its_people_and_what_it_cites(aports):
    ((commit_id, *facts),) = aports.rows("""
        select commit_id, commit_url, committer, co_authors, closed_bug_ids
        from marts.fct_uploads where kind = 'version'
    """)
    assert facts == [
        f"https://gitlab.example.org/demo/aports/-/commit/{commit_id}",
        *("Cat Committer", ["Bob Builder"], ["CVE-2018-1234", "ticket:7"]),
    ]


def test_a_renamed_package_keeps_its_people_and_its_bugs(aports):
    assert aports.rows("""
        select kind, developer, former_name from marts.fct_uploads
        where package = 'py3-six' order by uploaded_at
    """) == [("new", "Bob Builder", "py-six"), ("move", "Cat Committer", None)]
    assert aports.value("select package from marts.fct_bugs where bug_id = 'B-1'") == "py3-six"
    people = json.loads(aports.cli("developers", "py3-six", "--format", "json").stdout)
    assert "Bob Builder" in [person["developer"] for person in people]


def test_each_half_year_and_the_tip_have_their_listing(aports):
    assert aports.rows("""
        select release, section, version, maintainer from marts.fct_package_releases
        where package = 'zlib' order by release
    """) == [
        ("2018-07", "testing", "1.0-0", ANN),
        ("2019-01", "main", "1.1-0", ANN),
        ("2019-07", "main", "1.1-2", "nobody"),
    ]
    statuses = dict(aports.rows("select package, status from reports.rpt_packages"))
    assert (statuses["late"], statuses["small0"]) == ("present", "removed")
    assert "ci" not in statuses
    url = aports.value("select recipe_url from reports.rpt_packages where package = 'late'")
    assert url.endswith(f"/{aports.value('select tip_id from raw.git_repositories')}/main/late")


def test_only_run_time_edges_give_reach_and_unknown_names_are_listed(aports):
    assert aports.rows("""
        select depends_on, via, transitive_dependent_count from reports.rpt_dependencies as edges
        join reports.rpt_packages as targets on depends_on = targets.package order by 1
    """) == [("py3-six", "depends", 1), ("tool", "build_depends", 0), ("zlib", "depends", 1)]
    assert aports.rows(
        "select distinct package, detail from marts.fct_exclusions where reason = 'unresolved_name'"
    ) == [("app", "nowhere")]


def test_any_commit_shows_that_its_author_is_there(aports):
    assert aports.rows("""
        select last_worked_date::varchar, last_seen_date::varchar from reports.rpt_developers
        where developer = 'Bob Builder'
    """) == [("2019-02-02", "2019-08-03")]
    reason = aports.value("select reason from reports.rpt_attention where package = 'zlib'")
    assert "last real change" in reason and "last upload" not in reason


@pytest.mark.trial
def test_a_short_shallow_history_forecasts_no_fixes_and_says_how_to_deepen_it(warehouse, tmp_path):
    history = History(tmp_path / "repo")
    for version, day in enumerate(["2019-05-01", "2019-06-01", "2019-07-05", "2019-08-01"]):
        history.commit(day, f"fixes #{version}", recipe("main/zlib", version))
    output = warehouse.cli("run", "git", history.clone(tmp_path / "clone", "--depth=3")).stderr
    skipped = {line.split(":")[0]: line for line in output.splitlines()}
    assert "--unshallow" in skipped["Skipped bugs"]
    assert "tracker" in skipped["Skipped neglect"]
    assert warehouse.value("select count(*) from ml.bug_forecast") == 0
