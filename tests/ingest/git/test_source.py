from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.git.timeline import DAY_SECONDS, in_order
from tests.ingest.git.histories import BOB, History, apkbuild, git
from warehouse.errors import UserError

LANDINGS = """
    select subject, make_timestamp(landed_seconds * 1000000)::date::varchar
    from raw.git_commits join raw.git_landings using (commit_id) order by commit_number
"""
COVERAGE = "select complete_from_date, complete_until_date from raw.coverage"
LISTED = """
    select release, version from raw.git_snapshots join raw.git_folders using (commit_id)
    left join raw.git_recipes using (recipe_id) order by release
"""


def landed(warehouse):
    tables = warehouse.column("select table_name from duckdb_tables() where table_name ^@ 'git_'")
    return {
        table: warehouse.rows(f"from raw.{table} order by all")
        for table in (*tables, "releases", "coverage", "rejects")
    }


def test_each_half_year_has_the_tree_that_it_began_with(aports, ingest, warehouse):
    aports.commit("2020-01-01", "on the day", {"main/zlib/APKBUILD": apkbuild("zlib", 5)})
    ingest("git", aports.path)
    assert warehouse.rows(LISTED) == [
        *(("", "5"), ("2018-07", "1"), ("2019-01", "2"), ("2019-07", "3"), ("2020-01", "4"))
    ]
    assert warehouse.rows(COVERAGE) == [(None, date(2020, 1, 2))]


def test_a_commit_is_dated_by_its_landing(aports, ingest, warehouse):
    side = aports.commit("2019-09-02", "side", {"main/zlib/a": ""}, BOB, branch="side")
    main = aports.commit("2019-10-01", "rebased", {"main/zlib/b": ""}, authored="2015-01-01")
    aports.commit("2020-02-01", "merge", {"main/zlib/a": ""}, parents=[main, side])
    ingest("git", aports.path)
    assert warehouse.rows(LANDINGS)[4:] == [
        *(("rebased", "2019-10-01"), ("side", "2020-02-01"), ("merge", "2020-02-01"))
    ]
    assert warehouse.value("select count(*) from raw.git_changes") == 6


def test_wrong_clocks_move_neither_end(history, ingest, warehouse, capsys):
    days = ["1970-01-02", "1999-01-01", "2019-01-05", "2019-02-01", "2024-01-01", "2019-03-01"]
    for day in [*days, "2019-04-01", "2001-01-01", "2019-05-01", "2099-01-01"]:
        history.commit(day, day, {"main/zlib/APKBUILD": apkbuild("zlib", day)})
    ingest("git", history.path)
    assert [day[5:] for _, day in warehouse.rows(LANDINGS)] == [
        *("01-05", "01-05", "01-05", "02-01", "03-01", "03-01", "04-01", "04-01", "05-01", "05-01")
    ]
    assert warehouse.rows(COVERAGE) == [(None, date(2019, 5, 2))]
    assert warehouse.column("select release from raw.releases") == []
    assert "take a neighbour's: 5," in capsys.readouterr().err


@given(st.lists(st.none() | st.integers(0, 25_000).map(lambda day: day * DAY_SECONDS)))
def test_landing_times_never_run_backward_or_ahead(times):
    now = 20_000 * DAY_SECONDS
    ordered = in_order(times, now)
    assert ordered == sorted(ordered) and len(ordered) in (0, len(times))
    assert all(time <= now for time in ordered)
    assert in_order(ordered, now)[2:-2] == ordered[2:-2]


def test_a_refresh_reads_only_new_commits_and_gives_the_same_rows(aports, ingest, warehouse):
    old = git(aports.path, "rev-parse", "HEAD~")
    tip = git(aports.path, "rev-parse", "HEAD")
    ingest("git", aports.path)
    # A pull that makes the stored tip a second parent.
    side = aports.commit("2019-12-01", "side", {"main/xz/APKBUILD": "pkgver=1"}, parents=[old])
    files = {"main/zlib/APKBUILD": apkbuild("zlib", 4), ".mailmap": f"{BOB} <ann@example.org>"}
    aports.commit("2020-02-01", "pull", files, parents=[side, tip])
    whole = aports.clone(aports.path.with_name("whole"))
    aports.lose("HEAD~3:main/zlib/APKBUILD")
    aports.lose("HEAD~4^{tree}")
    ingest("git", aports.path)
    refreshed = landed(warehouse)
    ingest("git", whole, "--fresh")
    assert refreshed == landed(warehouse)
    assert ("v4", "2020-02-01") in warehouse.rows(LANDINGS)


def test_batches_in_several_processes_give_the_same_rows(aports, ingest, warehouse, monkeypatch):
    ingest("git", aports.path)
    whole = landed(warehouse)
    monkeypatch.setattr("ingest.git.changes._COMMITS_PER_CALL", 3)
    monkeypatch.setattr("ingest.git.contents._RECIPES_PER_BATCH", 3)
    ingest("git", aports.path, "--fresh")
    assert landed(warehouse) == whole


def test_rewritten_history_is_noticed(aports, ingest, warehouse, capsys):
    ingest("git", aports.path)
    parent = git(aports.path, "rev-parse", "HEAD~")
    aports.commit("2019-09-02", "amended", {"main/zlib/a": ""}, parents=[parent])
    ingest("git", aports.path)
    assert "It was rewritten" in capsys.readouterr().err
    assert [subject for subject, _ in warehouse.rows(LANDINGS)] == ["v1", "v2", "v3", "amended"]


def test_a_shallow_clones_past_is_unknown_until_it_is_deepened(aports, ingest, warehouse, capsys):
    clone = aports.clone(aports.path.with_name("clone"), "--depth=2")
    ingest("git", clone)
    assert "fetch --unshallow" in capsys.readouterr().err
    assert warehouse.rows(COVERAGE) == [(date(2019, 3, 2), date(2019, 9, 2))]
    assert warehouse.value("select count(*) from raw.git_changes") == 1
    git(clone, "fetch", "--quiet", "--depth=4")
    ingest("git", clone)
    assert warehouse.rows(COVERAGE) == [(None, date(2019, 9, 2))]
    assert warehouse.value("select count(*) from raw.git_changes") == 4


def test_missing_trees_are_named_and_read_once_they_are_there(aports, ingest, warehouse):
    whole = aports.clone(aports.path.with_name("whole"))
    aports.lose("HEAD~2:main")
    ingest("git", aports.path)
    assert warehouse.column("select reason from raw.rejects") == ["missing_tree"] * 3
    assert warehouse.rows(COVERAGE) == [(date(2019, 3, 2), date(2019, 9, 2))]
    assert "2019-01" not in dict(warehouse.rows(LISTED))
    ingest("git", whole)
    mended = landed(warehouse)
    ingest("git", whole, "--fresh")
    assert mended == landed(warehouse)


def test_a_clone_without_trees_gives_its_tip(aports, ingest, warehouse, tmp_path):
    ingest("git", aports.clone(tmp_path / "clone", "--filter=tree:0"))
    assert warehouse.rows(LISTED) == [("", "4")]
    assert warehouse.rows(COVERAGE) == [(date(2019, 9, 2), date(2019, 9, 2))]
    with pytest.raises(UserError, match="Clone it without --filter"):
        ingest("git", aports.clone(tmp_path / "bare", "--filter=tree:0", "--bare"))


def test_bare_shared_linked_and_sha256_clones_are_read(aports, ingest, warehouse, tmp_path):
    git(aports.path, "clone", "--quiet", "--bare", "--shared", ".", tmp_path / "bare")
    git(aports.path, "worktree", "add", "--quiet", "--detach", tmp_path / "linked", "HEAD~")
    newer = History(tmp_path / "sha256", "--object-format=sha256")
    newer.commit("2019-01-01", "new", {"main/xz/APKBUILD": apkbuild("xz", 7)})
    for name, version in (("bare", "4"), ("linked", "3"), ("sha256", "7")):
        ingest("git", tmp_path / name, "--replace")
        assert dict(warehouse.rows(LISTED))[""] == version


def test_odd_encodings_and_file_names(history, ingest, warehouse):
    names = [b"caf\xe9", b"caf\xe8", "naïve".encode(), b'a "b"\n\t:c']
    files = {b"pkgs/%s/:file" % name: "" for name in names} | {"pkgs/README": "", "pkgs/.x/y": ""}
    history.commit("2019-01-01", b"\xe9t\xe9", files, b"Zo\xeb <z@x.org>", encoding="latin1")
    history.commit("2019-01-02", b"\xff", {"pkgs/naïve/b": ""}, b"Zo\xeb <z@x.org>")
    ingest("git", history.path, "--packages", "./pkgs/*/")
    assert warehouse.rows("select subject, author from raw.git_commits order by 1") == [
        *(("été", "Zoë <z@x.org>"), ("\ufffd", "Zo\ufffd <z@x.org>"))
    ]
    folders = ['pkgs/a "b"\n\t:c', r"pkgs/caf\xe8", r"pkgs/caf\xe9", "pkgs/naïve"]
    for table in ("git_changes", "git_folders"):
        assert warehouse.column(f"select distinct folder from raw.{table} order by 1") == folders


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("packages = [", "is not TOML"),
        ("folders = ['*']", "`folders` is not a key"),
        ("packages = [1]", "`packages` must be a list of texts"),
        ("recipe = 'x'", "`packages` must name the folders"),
        ("packages = '**'", "cannot tell a package from its parts"),
        ("packages = '*'\nsyntax = 'nix'", "must be 'shell' or 'tcl'"),
        ("packages = '*'\ntickets = '#\\d+'", "is not usable"),
        ("packages = '[z-a]'", "is not usable"),
        ("packages = '*'\nlinked = '(?<=lib).*'", "is not usable"),
        ("packages = '*'\nrecipe = '*.spec'", "must be one file name"),
        ("packages = 'pkgs/*'\nrecipe = 'build'", r"has no pkgs/\*/build"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause(history, ingest, tmp_path, layout, message):
    history.commit("2019-01-01", "new", {"a/b": ""})
    (tmp_path / "my.toml").write_text(layout)
    with pytest.raises(UserError, match=message):
        ingest("git", history.path, "--layout", tmp_path / "my.toml")


def test_what_is_no_collection_is_refused_with_advice(history, ingest, tmp_path):
    with pytest.raises(UserError, match="is not a git repository"):
        ingest("git", tmp_path)
    with pytest.raises(UserError, match="has no commit at HEAD"):
        ingest("git", history.path)
    history.commit("2019-01-01", "new", {"a/b": ""})
    with pytest.raises(UserError, match=r"no known layout .* --packages"):
        ingest("git", history.path)


def test_a_users_layout_reads_its_recipes(history, ingest, warehouse, tmp_path):
    recipe = 'PKG_VERSION="2.1"\nPKG_NEEDS="zlib, xz (>= 5)"\n'
    history.commit("2019-01-01", "Fixes APP-12", {"packages/curl/build.sh": recipe})
    (tmp_path / "my.toml").write_text(
        "packages = '{packages,extra}/*'\nrecipe = 'build.sh'\nversion = 'PKG_VERSION'\n"
        "depends = 'PKG_NEEDS'\nrewrite = { ',$' = '' }\n"
    )
    ingest("git", history.path, "--layout", tmp_path / "my.toml")
    assert warehouse.rows(
        """
        select version, maintainer, depends, ticket_ids
        from raw.git_recipes, raw.git_relations, raw.git_commits
        """
    ) == [("2.1", None, ["xz", "zlib"], ["APP-12"])]


def test_a_glob_takes_ranges_and_folders_of_one_name_are_pointed_out(
    history, ingest, warehouse, capsys
):
    history.commit("2019-01-01", "new", {f"{top}/util/file": top for top in "abz"})
    ingest("git", history.path, "--packages", "[a-c]/[!x]*")
    assert warehouse.column("select folder from raw.git_folders order by 1") == ["a/util", "b/util"]
    assert "a/util and b/util" in " ".join(capsys.readouterr().err.split())
