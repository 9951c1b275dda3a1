"""The report of a warehouse with two sources, each of which sees only part of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.distrocast.pages import VIEWS, cells, downloaded, go, listed, shown
from tests.helpers import Warehouse, write_files
from tests.models.stable_system import system_files

AT_NAMES = ["@socket.io/adapter", "firefox@beta"]
FORMULA = "=cmd() Quorn"
COMMIT, RECIPE = "https://forge.example/all/commit/c0ffee", "https://forge.example/all/tree/core"
_DAYS = [f"{year}-{month:02}-10" for year in range(2018, 2022) for month in (2, 5, 8, 11)][:15]
_TABLES = {
    "packages.csv": "package,maintainer\n" + "".join(f"{name},{FORMULA}\n" for name in AT_NAMES),
    "uploads.csv": "package,uploaded_at,developer\n"
    + "".join(f"{name},{day},{FORMULA}\n" for name in AT_NAMES for day in _DAYS),
    "bugs.csv": "bug_id,package,created_at\n"
    + "".join(f"b{number},firefox@beta,{day}\n" for number, day in enumerate(_DAYS)),
}
# Links come only from git and from trackers, which would take another build each.
_LINKS = f"""
    update marts.fct_uploads set commit_url = '{COMMIT}' where package in ('core', 'app');
    update reports.rpt_packages set recipe_url = '{RECIPE}' where package = 'core';
    update marts.fct_bugs set url = [
        'javascript:alert(1)//https://a', 'file:///home/secret/1', 'https://secret@bugs.example/',
        'https://bugs.example/?from=secret%40mail.example', 'https://bugs.example/?id=7'
    ][bug_id[2:]::integer % 5 + 1] where package = 'firefox@beta'
"""


@pytest.fixture(scope="module")
def both(made_once):
    def fill(directory):
        warehouse = Warehouse(directory / "test.duckdb")
        tables = write_files(directory / "tables", _TABLES)
        warehouse.cli("ingest", "tables", tables, "--complete-until", "2021-08-14")
        warehouse.cli("people", "--opt-out", "Bo Birch")
        warehouse.cli("run", "system", "--root", write_files(directory / "root", system_files()))
        warehouse.rows(_LINKS, read_only=False)
        warehouse.cli("report")

    return Warehouse(made_once("two sources", fill) / "test.duckdb")


def links(page):
    return shown(page).locator("a.out").evaluate_all("links => links.map((link) => link.href)")


def test_each_package_says_what_it_counts_and_unknown_is_not_zero(both, visit):
    page = visit(both)
    rows = {row["package"].lstrip("'"): row for row in downloaded(page)}
    assert (rows["core"]["bug_signal"], rows["firefox@beta"]["bug_signal"]) == ("fixes", "reports")
    assert rows["core"]["neglect_probability"] == "" != rows["firefox@beta"]["neglect_probability"]
    unknown = cells(shown(page).locator("tbody tr", has_text="vendor-app"))
    assert unknown[0] == unknown[-1] == unknown[-2] == "\N{EN DASH}"
    for package, title in {"core": "Expected fixes", "firefox@beta": "Expected bugs"}.items():
        expect(visit(both, f"package/{package}").locator("dt", has_text=title)).to_have_text(title)
    text = " ".join(go(page, view) for view in VIEWS)
    assert "system: uploads" in text and "tables: reports" in text
    assert not re.search(r"\b(null|undefined|NaN|Nobody|[Gg]one quiet)\b", text)


def test_at_names_stay_and_formulas_do_not_run(both, visit):
    page = visit(both, "attention?query=@")
    assert sorted(listed(page).all_inner_texts()) == AT_NAMES
    rows = downloaded(page)
    assert {row["package"] for row in rows} == {"'@socket.io/adapter", "firefox@beta"}
    assert {row["maintainer"] for row in rows} == {f"'{FORMULA}"}


def test_somebody_who_opted_out_is_counted_but_not_named(both, visit):
    assert "Birch" not in both.path.with_suffix(".html").read_text(encoding="utf-8")
    page = visit(both, "package/app")
    expect(page.locator("#package-people > div").first).to_contain_text("1 opted out")
    assert COMMIT not in links(page)


def test_links_lead_only_to_the_web_and_pseudonyms_drop_those_to_commits(both, visit, tmp_path):
    assert {COMMIT, RECIPE, "https://bugs.debian.org/14"} <= set(links(visit(both, "package/core")))
    assert links(visit(both, "package/firefox@beta")) == ["https://bugs.example/?id=7"]
    assert "secret" not in both.path.with_suffix(".html").read_text(encoding="utf-8")
    both.cli("report", "--pseudonymize", "--output", tmp_path / "hidden.html")
    html = (tmp_path / "hidden.html").read_text(encoding="utf-8")
    assert not re.search("forge.example|c0ffee|Alder|Birch|Quorn", html)


def test_coverage_has_no_copied_release_and_the_advice_of_status(both, hostile, visit):
    page = visit(both, "coverage")
    releases = page.get_by_role("group", name="Releases").locator("tbody th small")
    assert max(releases.all_inner_texts()) <= "2021-08-14"
    expect(shown(page)).not_to_contain_text("100% known")
    advice = shown(visit(hostile, "coverage")).locator(".missing").first.inner_text()
    assert advice.startswith("No bug tracker")
    assert advice in " ".join(hostile.cli("status").stdout.replace("`", "").split())
