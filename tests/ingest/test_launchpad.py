import json
from datetime import datetime
from pathlib import Path

import pytest

from ingest.formats.launchpad import read_page
from ingest.landing import Origin, landing
from ingest.launchpad.pages import land_pages, saved_pages
from tests.helpers import write_files
from warehouse.errors import UserError

TASK = {
    "bug_link": "https://example.org/devel/bugs/12",
    "bug_target_name": "gtk+2.0 (Ubuntu)",
    "date_created": "2015-04-23T10:00:00.500000+02:00",
    "importance": "High",
    "status": "Won't Fix",
    "title": "Crash",
    "web_link": "https://example.org/12",
}


def page(*changes):
    return json.dumps({"start": 0, "entries": [TASK | change for change in changes]})


def test_pages_land_with_their_positions(warehouse, tmp_path):
    targets = [{"bug_target_name": name} for name in ("a (Ubuntu Xenial)", "ubuntu", "Ubuntu Foo")]
    write_files(tmp_path, {"1.json": page({}), "2.json": page(), "3.json": page(*targets)})
    with landing() as transaction, transaction.load(Origin("launchpad", "x"), tmp_path) as load:
        land_pages(load, saved_pages(tmp_path))
    first, *others = warehouse.rows("select * exclude (load_id) from raw.bugs order by all")
    assert first[:5] == ("1.json", 1, "12", "gtk+2.0", datetime(2015, 4, 23, 8, 0, 0, 500_000))
    assert first[5:] == ("High", "Won't Fix", "Crash", "https://example.org/12")
    assert [(row[1], row[3]) for row in others] == [(1, "a"), (2, None), (3, None)]


def test_half_a_surrogate_pair_costs_no_task():
    (task,) = read_page(page({"title": "Crash \ud83d"}).encode(), "page").tasks
    assert task.title == "Crash ?"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<html>502</html>", ": not JSON: .* line 1"),
        ("[]", ": not a page of bug tasks"),
        ('{"entries": {}}', ": not a page of bug tasks"),
        ('{"entries": [], "start": "0"}', ": `start` is not a number"),
        ('{"entries": [{}]}', ", entry 1: no 'bug_link' field"),
        ('{"entries": [null]}', ", entry 1: not a bug task"),
        (page({}, {"bug_target_name": None}), ", entry 2: .* bug_target_name is not text"),
        (page({"status": 3}), ", entry 1: .* status is not text"),
        (page({"bug_link": "https://example.org/bugs/"}), ", entry 1: .* bug_link does not end"),
        (page({"date_created": "2015-04-23T10:00:00"}), ", entry 1: .* no time zone"),
    ],
)
def test_errors_name_the_entry_and_the_cause(content, message):
    with pytest.raises(UserError, match=f"page{message}"):
        read_page(content.encode(), Path("page"))
