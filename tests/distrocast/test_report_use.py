"""The report as a team uses it: sharing a view, searching, and taking rows out."""

import json
import re
from decimal import ROUND_HALF_UP, Decimal
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from distrocast.report.addresses import hide_addresses
from distrocast.report.verdicts import judge
from tests.distrocast.pages import cells, downloaded, go, listed, shown


def ask(warehouse, *arguments):
    return json.loads(warehouse.cli(*arguments, "--format", "json").stdout)


def names(rows):
    return [row["package"] for row in rows]


def percent(chance):
    return f"{int(100 * chance + 0.5) or '<1'}%"


def decimal(count):
    rounded = Decimal(str(count)).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return str(rounded or "<0.1")


def test_the_address_restores_filters_order_and_page(demo, visit):
    page = visit(demo)
    component = demo.value("select mode(component) from reports.rpt_packages")
    page.select_option("[name=component]", component)
    shown(page).get_by_role("button", name="Reach").click()
    shown(page).get_by_role("button", name="Next").press("Enter")
    wanted = demo.column(
        """
        select package from reports.rpt_attention as listed
        join reports.rpt_packages using (package)
        where component = ? order by listed.transitive_dependent_count desc, rank limit 25 offset 25
        """,
        component,
    )
    expect(page.locator("a:focus")).to_have_text(wanted[0])
    expect(page.locator("a:focus")).to_be_in_viewport()
    elsewhere = visit(demo, page.url.partition("#")[2])
    page.goto("about:blank")
    page.go_back()
    for each in (page, elsewhere):
        expect(listed(each)).to_have_text(wanted)
        expect(each.locator("[name=component]")).to_have_value(component)
        expect(shown(each).locator("[aria-sort=descending]")).to_have_text("Reach")


def test_an_address_from_another_report_does_no_harm(demo, visit):
    page = visit(demo, "attention?sort=nonesuch&page=9999&query=%25(*")
    expect(shown(page)).to_contain_text("No package matches")
    page.goto(page.url.partition("#")[0] + "#bugs?maintainer=nonesuch")
    expect(page.locator("[name=maintainer]")).to_have_value("nonesuch")
    expect(listed(page)).to_have_count(0)


def test_back_returns_to_the_first_package_at_the_same_place(demo, visit):
    page = visit(demo)
    go(page, "package")
    first = shown(page).locator("h1").inner_text()
    link = page.locator(".fan a").first
    link.scroll_into_view_if_needed()
    second, top = link.inner_text(), page.evaluate("scrollY")
    link.click()
    expect(page).to_have_title(re.compile(f"^{re.escape(second)} · Package · distrocast"))
    page.go_back()
    expect(shown(page).locator("h1")).to_have_text(first)
    expect(page.locator("a:focus")).to_have_text(second)
    assert page.evaluate("scrollY") == top > 0


def test_search_finds_binaries_patterns_and_near_spellings(demo, visit):
    ((binary, source),) = demo.rows("""
        select binary_name, package
        from marts.fct_binaries join reports.rpt_attention using (package)
        where binary_name not in (select package from reports.rpt_packages) and len(package) > 6
        order by all limit 1
    """)
    swapped = source[0] + source[2] + source[1] + source[3:]
    page = visit(demo)
    for query in (binary, swapped, source.upper()):
        page.fill("[name=query]", query)
        expect(listed(page).first).to_have_text(source)
    page.fill("[name=query]", "lib*a")
    assert names(downloaded(page)) == names(ask(demo, "attention", "--name", "lib*a")) != []
    expect(shown(visit(demo, f"package/{binary}")).locator("h1")).to_have_text(source)


def test_an_exact_name_comes_before_higher_ranks(changed, visit):
    warehouse = changed("""
        insert into marts.fct_binaries by name
        select arg_max(package, rank) as package, 'lib' as binary_name, 'sim12' as release
        from reports.rpt_attention
    """)
    last, *_ = warehouse.column("select package from reports.rpt_attention order by rank desc")
    page = visit(warehouse, "attention?query=lib")
    expect(listed(page)).to_have_count(25)
    expect(listed(page).first).to_have_text(last)


def test_a_name_without_its_accents_finds_what_they_hold_and_no_suggestions(hostile, visit):
    held = hostile.column("""
        select package from reports.rpt_package_carriers join reports.rpt_attention using (package)
        where developer = 'Zoë Ünïcode' and is_current order by rank
    """)
    assert held
    expect(listed(visit(hostile, "attention?query=zoe+unicode"))).to_have_text(held)


def test_download_and_print_take_every_row(demo, visit):
    wanted = names(ask(demo, "attention", "--section", "libs"))
    assert len(wanted) > 25
    page = visit(demo, "attention?section=libs")
    assert names(downloaded(page)) == wanted
    page.evaluate("""addEventListener("beforeprint", () => {
        window.printed = [...document.querySelectorAll(".ranking .name a")].map((a) => a.text);
    })""")
    assert page.pdf().count(b"/Type /Page\n") <= len(wanted) / 8
    assert page.evaluate("printed") == wanted
    expect(listed(page)).to_have_count(25)
    page.emulate_media(media="print")
    expect(shown(page).locator("button:visible")).to_have_count(0)
    heading = shown(page).locator("th").first
    assert heading.evaluate("th => getComputedStyle(th, '::before').content") == '"Rank"'


def test_the_page_and_the_command_line_agree_on_every_figure(demo, visit):
    bugs = {row["package"]: row for row in ask(demo, "bugs")}
    page = visit(demo)
    for row in ask(demo, "attention")[::40]:
        bug = bugs[row["package"]]
        chances = ("neglect_probability", "no_upload_probability", "orphan_probability")
        neglect, idle, orphan = (row[name] and percent(row[name]) for name in chances)
        wanted = {
            "Attention": row["score"] and f"No. {row['rank']}",
            "Chance of neglect": neglect,
            "Expected bugs": decimal(bug["expected_bugs"]),
            "Reach": row["transitive_dependent_count"],
            "Chance of no upload": idle,
            "Chance of orphaning": orphan,
            "Last upload": row["last_uploaded_at"] and row["last_uploaded_at"][:10],
            "People": row["carrier_count"],
        }
        page.goto(f"{page.url.partition('#')[0]}#package/{quote(row['package'])}")
        expect(shown(page).locator("h1")).to_have_text(row["package"])
        tiles = [text.split("\n") for text in page.locator("#package-facts div").all_inner_texts()]
        assert {tile[0]: tile[1] for tile in tiles} == {
            title: str(value) for title, value in wanted.items() if value is not None
        }
        expect(page.locator("#package-facts")).to_contain_text(
            f"{bug['low']}\N{EN DASH}{bug['high']}"
        )
        expect(page.locator("#package-evidence")).to_have_text(row["reason"], ignore_case=True)
        asked = zip(
            row["helpers"], row["helper_relations"], row["helper_probabilities"], strict=True
        )
        expect(page.locator("#package-ask .helper")).to_have_text(
            [f"{name} ({relation}, {percent(chance)})" for name, relation, chance in asked]
        )


def test_the_plan_and_a_persons_page_are_the_command_lines(demo, visit):
    page = visit(demo, "plan")
    planned = [(row["package"], row["developer"] or "") for row in ask(demo, "plan")]
    assert [(row["package"], row["developer"]) for row in downloaded(page)] == planned
    person = demo.value("""
        select developer from reports.rpt_developers order by sole_package_count desc, 1 limit 1
    """)
    go(page, "people")
    shown(page).get_by_role("searchbox").fill(person)
    shown(page).get_by_role("link", name=person, exact=True).click()
    rows = ask(demo, "developer", person)
    for part, relation in {"#part-alone": "alone", "#part-take": "would suit"}.items():
        wanted = names(row for row in rows if row["relation"] == relation)
        assert sorted(names(downloaded(page, part))) == sorted(wanted)


def test_a_teams_page_lists_what_it_holds_and_what_rests_on_one_person(demo, visit):
    ((team, held, thin),) = demo.rows("""
        select maintainer, list(package order by package),
            list(package order by package) filter (carrier_count <= 1)
        from reports.rpt_packages
        where status = 'present'
            and maintainer not in (select developer from reports.rpt_developers)
        group by maintainer order by count(*) desc, maintainer limit 1
    """)
    page = visit(demo, f"team/{quote(team)}")
    assert sorted(names(downloaded(page, "#part-holds"))) == held
    assert sorted(names(downloaded(page, "#part-alone"))) == thin


def test_the_plots_lead_to_a_package_and_show_its_uploads(demo, visit):
    package = demo.value("select package from reports.rpt_attention where rank = 1")
    page = visit(demo)
    page.fill("[name=query]", package[:-1] + "?")
    page.locator("#risk-plot .plot").click()
    expect(shown(page).locator("h1")).to_have_text(package)
    days = demo.column(
        """
        select distinct 'Upload on ' || uploaded_at::date
        from marts.fct_uploads, marts.dim_present
        where package = ? and is_development and uploaded_at < as_of_date
        """,
        package,
    )
    assert sorted(page.locator("line.upload").all_text_contents()) == sorted(days) != []


def test_the_summary_tells_what_changed_and_how_the_last_forecast_did(changed, visit):
    warehouse = changed("""
        insert into history.forecasts by name
        select * replace (as_of_date - 200 as as_of_date, if(rank = 1, 99, rank - 1) as rank)
        from history.forecasts
    """)
    page = visit(warehouse)
    changes = ask(warehouse, "changes")
    expect(page.locator("#news li a")).to_have_text(names(changes))
    expect(page.locator("#news")).to_contain_text("1 entered, 1 left and 24 moved")
    (rho,) = (row for row in ask(warehouse, "scorecard") if row["metric"] == "rho")
    expect(page.locator("#news")).to_contain_text(f"rank correlation {rho['value']:.2f}")
    go(page, "backtest")
    figures = cells(shown(page).locator("tr", has_text="Bugs: rank correlation"))[1:]
    assert figures == [f"{rho['value']:.3f}", f"{rho['baseline_value']:.3f}"]
    assert shown(page).locator("figure .band").count() > 2


def test_a_laptop_gets_a_table(demo, visit):
    page = visit(demo, viewport={"width": 960, "height": 700})
    expect(shown(page).locator("tbody tr").first).to_have_css("display", "table-row")
    assert page.evaluate("document.documentElement.scrollWidth") <= 960


@pytest.mark.parametrize(
    ("task", "intervals", "outcome"),
    [
        ("bugs", [(0.1, 0.3), (0.1, 0.2), (-0.1, 0.1)], "better"),
        ("bugs", [(0.1, 0.3), (0.1, 0.2), (-0.2, -0.1)], "unclear"),
        ("bugs", [(0.1, 0.3), (-0.1, 0.2)], "unclear"),
        ("bugs", [(-0.3, -0.1)], "worse"),
        ("bugs", [], "unclear"),
        ("uploads", [(-0.3, -0.1)], "better"),
    ],
)
def test_a_verdict_follows_the_intervals(task, intervals, outcome):
    metric, rule = {"bugs": ("rho", "smoothing"), "uploads": ("brier", "last")}[task]
    means = {"default": 0.6, "smoothing": 0.5, "last": 0.4, "forest_auto": 0.9}
    pair = {"model": "default", "metric": metric, "baseline": rule, "release": "r"}
    comparisons = [pair | {"low": low, "high": high} for low, high in intervals]
    verdict = judge(task, [{"release": None, "metric": metric, "by_model": means}], comparisons)
    assert (verdict.baseline, verdict.outcome) == (rule, outcome)


def test_a_handful_of_cases_gives_no_verdict():
    means = [{"release": None, "metric": "ap", "by_model": {"default": 0.6, "silence": 0.1}}]
    pair = {"model": "default", "metric": "ap", "baseline": "silence", "release": "(all)"}
    tests = [pair | {"low": 0.1, "high": 0.9, "p_value": p} for p in (0.125, 0.01)]
    assert [judge("orphans", means, [test]).outcome for test in tests] == ["unclear", "better"]


def test_only_a_packages_own_name_keeps_its_at_sign():
    text = "firefox@beta, joe.firefox@beta, firefox@beta.example, root@beta, @socket.io/adapter"
    assert hide_addresses(text, ["firefox@beta", "@socket.io/adapter"]) == (
        "firefox@beta, joe.firefox…, firefox…, root…, @socket.io/adapter"
    )


def test_a_report_with_no_room_for_all_keeps_the_top_of_both_lists_and_says_so(
    demo, visit, tmp_path
):
    warehouse = demo.copy(tmp_path)
    notice = f"holds 100 of {demo.value('select count(*) from reports.rpt_packages')} packages"
    assert notice in warehouse.cli("report", "--max-packages", "100").stderr
    page = visit(warehouse)
    assert notice in page.inner_text("main")
    data = json.loads(page.text_content("#lists-data"))
    tops = demo.column("""
        select package from reports.rpt_attention where rank <= 50
        union select package from reports.rpt_bug_forecast where rank <= 50
    """)
    assert len(data["packages"]["name"]) == 100 and set(tops) <= set(data["packages"]["name"])
    assert len(data["plan"]) == 25
    assert "The report holds" not in warehouse.cli("report").stderr
