"""The HTML report, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.distrocast.hostile import PACKAGE, PERSON, SECRETS, SECTION
from tests.distrocast.pages import VIEWS, cells, go, listed, shown

# Known figures in place of whatever the models would give.
BACKTEST = """
    insert into ml.runs by name select 100 + len(task) as run_number, 'evaluate' as command, task,
        fingerprint from training.build, unnest(['bugs', 'developers']) as tasks (task);
    insert into ml.metrics by name from (values
        ('bugs', 'default', 'sim10', 'rho', 0.5), ('bugs', 'default', 'sim11', 'rho', 0.7),
        ('bugs', 'last', 'sim10', 'rho', 0.4), ('bugs', 'last', 'sim11', 'rho', 0.5),
        ('bugs', 'forest_auto', 'sim11', 'rho', 0.9), ('bugs', 'default', 'sim11', 'novel', 2),
        ('developers', 'default', 'sim11', 'mrr', 0.8)
    ) as given (task, model, release, metric, value);
    insert into ml.comparisons by name
    select 'bugs' as task, 'sim11' as release, 'default' as model, 'last' as baseline,
        'rho' as metric, 0.2 as difference, 0.125 as low, 0.275 as high;
    create or replace view reports.rpt_attention_backtest as from (values
        ('neglect', 'sim11', 1, 'attention', 90, 0.41, 0.71),
        ('neglect', 'sim11', 1, 'recent_bugs', 90, 0.32, 0.73)
    ) as given (task, release, as_of_date, ranking, case_count, precision_at_25, precision_at_100);
"""


def test_run_writes_a_report_that_leads_with_the_attention_list(demo, visit):
    page = visit(demo)
    top = demo.column("select package from reports.rpt_attention order by rank limit 50")
    expect(listed(page)).to_have_text(top[:25])
    ((expected, reach, day, helpers),) = demo.rows("""
        select expected_bugs, transitive_dependent_count, last_uploaded_at::date, helpers
        from reports.rpt_attention where rank = 1
    """)
    first = cells(shown(page).locator("tbody tr").first)
    assert {str(reach), str(day)} <= set(first)
    expect(shown(page).locator("tbody tr").first.locator(".helper a")).to_have_text(helpers)
    figure = shown(page).locator("td[data-title='Expected bugs']").first.inner_text()
    assert float(figure) == pytest.approx(expected, abs=0.06)
    expect(page.locator("#leading a")).to_have_text(top[:3])
    shown(page).get_by_role("button", name="Next").click()
    expect(listed(page)).to_have_text(top[25:])
    expect(page.locator(".simulated")).to_be_visible()
    assert "simulated" in page.title()


def test_the_ranking_shows_trends_intervals_and_reasons(changed, visit):
    warehouse = changed("update ml.bug_forecast set low = 3, high = 1234")
    row = shown(visit(warehouse, "bugs")).locator("tbody tr").first
    ((package, reason),) = warehouse.rows(
        "select package, reason from reports.rpt_bug_forecast where rank = 1"
    )
    counts = warehouse.column(
        """
        select bug_count::varchar from marts.fct_package_releases
        where package = ? and release between 'sim02' and 'sim11' order by release
        """,
        package,
    )
    assert {package, "3\N{EN DASH}1,234"} <= set(cells(row))
    assert all(clause in row.inner_text().lower() for clause in reason.lower().split("; "))
    expect(row.locator("svg title")).to_contain_text(", ".join(counts))


def test_search_filters_and_sorting_combine_and_hold_for_both_lists(demo, visit):
    page = visit(demo)
    query = """
        select package from reports.rpt_bug_forecast join reports.rpt_packages using (package)
        where {} order by {}, rank limit 25
    """
    page.select_option("[name=section]", "libs")
    go(page, "bugs")
    page.fill("[name=query]", "LIB")
    shown(page).get_by_role("button", name="Rise").click()
    wanted = "section = 'libs' and package like '%lib%'"
    expect(listed(page)).to_have_text(demo.column(query.format(wanted, "rise desc")))
    shown(page).get_by_role("button", name="Rise").click()
    expect(listed(page)).to_have_text(demo.column(query.format(wanted, "rise asc")))
    for field in ("maintainer", "component"):
        page.get_by_role("button", name="Clear").click()
        value = demo.value(f"select mode({field}) from reports.rpt_packages")
        page.select_option(f"[name={field}]", label=value)
        expect(listed(page)).to_have_text(demo.column(query.format(f"{field} = ?", "rise"), value))
    page.fill("[name=query]", "no such thing")
    expect(shown(page)).to_contain_text("No package matches")


def test_the_keyboard_reaches_a_package_and_returns_to_its_row(demo, visit):
    package = demo.value("select package from reports.rpt_attention where rank = 40")
    page = visit(demo)
    page.keyboard.press("/")
    page.keyboard.type(package)
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.locator(":focus").inner_text() == package:
            break
    page.keyboard.press("Enter")
    expect(page.locator("h1:focus")).to_have_text(package)
    page.go_back()
    expect(page.locator("a:focus")).to_have_text(package)


def test_a_hub_shows_its_history_its_people_and_a_page_of_neighbours(demo, visit):
    ((hub, count),) = demo.rows("""
        select package, dependent_count from reports.rpt_packages order by 2 desc, 1 limit 1
    """)
    page = visit(demo, f"package/{hub}")
    history = demo.column(
        """
        select developer_count::varchar from marts.fct_package_releases
        where package = ? order by release
        """,
        hub,
    )
    assert cells(page.locator(".history tr").last) == ["People", *history]
    for role, names in demo.rows(
        """
        select role, list(developer order by rank, developer)
        from reports.rpt_developer_forecast
        where package = ? group by role
        """,
        hub,
    ):
        group = page.locator("#package-people > div", has=page.locator("h3", has_text=role))
        expect(group.locator("strong")).to_have_text(names[:5])
        if names[5:]:
            group.get_by_role("button", name=f"Show {len(names) - 5} more").click()
        expect(group.locator("strong")).to_have_text(names)
    dependents = demo.column(
        """
        select package from marts.fct_dependencies join ml.bug_forecast using (release, package)
        where depends_on = ? order by expected_bugs desc limit 16
        """,
        hub,
    )
    side = page.locator(".dependents")
    expect(side.locator("h3")).to_have_text(f"Needed by {count}")
    expect(side.locator("a")).to_have_text(dependents[:8])
    expect(side.locator("path")).to_have_count(8)
    side.get_by_role("button", name="Next").click()
    side.get_by_role("searchbox").fill(dependents[15].upper())
    expect(side.locator("a").first).to_have_text(dependents[15])
    side.get_by_role("searchbox").clear()
    side.get_by_role("button", name="Next").click()
    side.get_by_role("link", name=dependents[8], exact=True).click()
    expect(page.locator(".centre")).to_have_text(dependents[8])
    page.fill("[name=package]", hub[:-1])
    page.keyboard.press("Enter")
    expect(page.locator("#package-problem")).to_contain_text(f"Try {hub}")


def test_the_backtest_gives_a_verdict_and_means_that_compare(changed, visit):
    page = visit(changed(BACKTEST), "backtest")
    rows = [cells(row) for row in shown(page).locator("tr:visible").all()]
    assert rows[0] == ["Metric", "The forecast", "Repeating the last count", "The paper's forest"]
    assert ["Rank correlation", "0.600", "0.450", "\N{EN DASH}"] in rows
    assert ["Novel", "2.000", "\N{EN DASH}", "\N{EN DASH}"] in rows
    assert ["sim11", "90", "41%", "32%", "71%", "73%"] in rows
    expect(shown(page).locator(".verdict").first).to_have_text(
        "The forecast was better than repeating the last count. Its rank correlation was 0.600 "
        "against 0.450, a difference of +0.150. The 95% interval of the difference on sim11 is "
        "0.125 to 0.275."
    )
    page.set_viewport_size({"width": 300, "height": 700})
    expect(shown(page).locator(".cue").first).to_be_visible()


def test_a_stale_backtest_is_left_out(changed, visit):
    stale = "update ml.runs set fingerprint = 'other' where command = 'evaluate'"
    page = visit(changed(BACKTEST + stale), "backtest")
    expect(shown(page)).to_contain_text("A backtest of earlier data is left out")
    expect(shown(page).locator("table")).to_have_count(0)


def test_what_is_missing_is_named_with_its_remedy(changed, visit):
    page = visit(
        changed("""
            delete from ml.bug_forecast; delete from ml.developer_forecast;
            delete from ml.upload_forecast; delete from reports.rpt_dependencies;
            update reports.rpt_packages
            set dependent_count = null, transitive_dependent_count = null
        """)
    )
    text = {view: go(page, view) for view in VIEWS}
    assert "no attention list" in text["attention"]
    assert "Load reports" in text["bugs"]
    assert "Load uploads" in text["package"] and "Load indices" in text["package"]
    assert "distrocast evaluate" in text["backtest"]
    assert "sim12" in text["coverage"]
    assert not re.search(r"\b(null|undefined|NaN|None)\b", " ".join(text.values()))


def test_it_fits_a_phone_and_follows_dark_mode(hostile, visit):
    page = visit(hostile, viewport={"width": 360, "height": 700}, color_scheme="dark")
    for view in VIEWS:
        go(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 50


def test_outside_text_stays_text_and_fixes_are_called_fixes(hostile, visit):
    page = visit(hostile)
    assert "Expected fixes" in shown(page).inner_text()
    listed(page).filter(has_text=PACKAGE).click()
    expect(shown(page).locator("h1")).to_have_text(PACKAGE)
    page.reload()
    assert all(text in shown(page).inner_text() for text in (PACKAGE, PERSON, SECTION))
    assert not re.search("(?i)expected bugs|bugs expected", " ".join(go(page, v) for v in VIEWS))
    expect(page.locator("img, b, body style, .simulated")).to_have_count(0)


def test_the_file_holds_no_address_and_no_path(demo, hostile):
    for warehouse in (demo, hostile):
        html = warehouse.path.with_suffix(".html").read_text(encoding="utf-8")
        assert not re.search(r"\w@[\w-]+\.\w|mail\.example|home-of-ada", html)


def test_pseudonymize_hides_every_name(hostile, tmp_path):
    path = tmp_path / "new" / "hidden.html"
    hostile.cli("report", "--pseudonymize", "--output", path)
    html = path.read_text(encoding="utf-8")
    assert [secret for secret in SECRETS if secret in html] == []
    assert re.search(r"took over from \(Person \d+\), not Person \d+", html)
    assert re.search(r'"reason":"took over from \(Person \d+\)', html), "as the plan has it"


def test_help_names_the_commands_without_importing_their_work(warehouse):
    result = warehouse.python("-X", "importtime", "-m", "distrocast", "--help")
    assert " report " in result.stdout and " export " in result.stdout
    assert "jinja2" not in result.stderr
