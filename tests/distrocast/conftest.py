"""What the tests of the report share."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.distrocast.hostile import hostile_warehouse

# Chromium looks up its maker's hosts by itself, so it gets no way to reach any.
BROWSER_FLAGS = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a warehouse's report. Any other request, dialog or error fails the test."""
    faults, pages = [], []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    def open_report(warehouse, view="", **options):
        page = browser.new_page(**options)
        pages.append(page)
        address = warehouse.path.with_suffix(".html").as_uri()
        page.route(lambda url: url.partition("#")[0] != address, block)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.goto(f"{address}#{view}")
        return page

    yield open_report
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def changed(demo, tmp_path):
    """The demo with its report written again after some SQL."""

    def change(script):
        warehouse = demo.copy(tmp_path)
        warehouse.rows(script, read_only=False)
        warehouse.cli("report")
        return warehouse

    return change


@pytest.fixture(scope="module")
def hostile(made_once):
    return hostile_warehouse(made_once)
