"""Reads the report in a browser."""

import csv

from playwright.sync_api import expect

VIEWS = ["attention", "plan", "bugs", "people", "package", "backtest", "coverage"]


def shown(page):
    return page.locator("section:visible")


def listed(page):
    return shown(page).locator(".name a")


def go(page, view):
    page.click(f"nav a[href='#{view}']")
    expect(shown(page)).to_have_attribute("data-view", view)
    return shown(page).inner_text()


def cells(row):
    return [text.split("\n")[0] for text in row.locator("th, td").all_inner_texts()]


def downloaded(page, part="section:visible"):
    with page.expect_download() as download:
        page.locator(part).get_by_role("button", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
