import json
import shutil
from datetime import date, datetime, timedelta

import pytest
from jinja2 import Template

from tests.helpers import PROJECT, write_files
from tests.ingest.samples import publish
from tests.ingest.standins.launchpad import CLOSED, OPEN, Launchpad
from tests.ingest.standins.server import BAD_GATEWAY, NOT_FOUND, UNAVAILABLE, Answer
from warehouse.errors import UserError

START = datetime(2020, 1, 1)


@pytest.fixture
def tracker():
    return Launchpad()


@pytest.fixture
def server(serve, tracker):
    return serve(tracker)


@pytest.fixture
def fetch(ingest, server):
    def run(*options, since="2020-01-01", until="2020-03-01"):
        ingest("launchpad", "--url", server.url, "--since", since, "--until", until, *options)

    return run


def bugs(warehouse):
    """Through the staging model, without the cost of a dbt run."""
    model = (PROJECT / "models/staging/stg_raw__bugs.sql").read_text()
    query = Template(model).render(source=lambda *names: ".".join(names), config=lambda **_: "")
    return warehouse.rows(f"select bug_id::integer, package from ({query}) order by all")


def coverage(warehouse):
    spans = warehouse.rows("select complete_from_date, complete_until_date from raw.coverage")
    return [f"{since}/{until}" for since, until in sorted(spans)]


def add_hourly(tracker, count):
    for number in range(count):
        tracker.add(number, "foo", START + timedelta(hours=number))
    return [(number, "foo") for number in range(count)]


def test_every_status_duplicates_and_the_edges_of_windows(fetch, tracker, warehouse):
    for number, status in enumerate(sorted(OPEN | CLOSED)):
        tracker.add(number, "foo", START + timedelta(days=number + 8), status=status)
    tracker.add(13, "foo", START, is_duplicate=True)
    tracker.add(14, "foo", "2020-01-14 23:59:59.999999")
    tracker.add(98, "early", "2019-12-31 23:59:59.5")
    tracker.add(99, "late", "2020-03-01")
    fetch()
    assert bugs(warehouse) == [(number, "foo") for number in range(15)]
    assert coverage(warehouse) == ["2020-01-01/2020-03-01"]


def test_ties_and_short_and_empty_pages_lose_nothing(fetch, tracker, warehouse):
    for number in range(2000):
        moment = START + timedelta(minutes=max(number - 1000, 0) // 70)
        tracker.add(number, "foo", moment, is_hidden=number % 9 == 0 or 300 <= number < 600)
    fetch()
    assert bugs(warehouse) == [(task.bug, "foo") for task in tracker.tasks if not task.is_hidden]


def test_a_task_that_vanishes_between_pages_hides_no_other(fetch, server, tracker, warehouse):
    expected = add_hourly(tracker, 330)
    server.fault = lambda request: len(server.log) == 1 and tracker.tasks.pop(0) and None
    fetch()
    assert bugs(warehouse) == expected


def test_a_next_link_never_leads_to_another_host(fetch, server, serve, tracker, warehouse):
    for number in range(301):
        tracker.add(number, "foo", START)
    other = serve(tracker)
    server.service = lambda request: tracker(request._replace(origin=other.url))
    fetch()
    assert (len(bugs(warehouse)), other.log) == (301, [])


def test_pages_that_shuffle_are_not_trusted(fetch, tracker, warehouse):
    tracker.max_sort_keys = 1
    for number in range(700):
        tracker.add(number, "foo", START)
    with pytest.raises(UserError, match="repeats tasks"):
        fetch()
    assert coverage(warehouse) == ["2020-01-15/2020-03-01"]


def test_a_window_that_times_out_is_split(fetch, tracker, warehouse, waits):
    expected = add_hourly(tracker, 600)
    tracker.max_matches = 40
    fetch()
    assert bugs(warehouse) == expected
    assert coverage(warehouse) == ["2020-01-01/2020-03-01"]
    assert max(waits) == 1


def test_a_window_with_a_missing_page_is_not_observed(fetch, server, tracker, warehouse):
    for number in range(400):
        tracker.add(number, "foo", "2020-01-20 12:00")
    server.fault = lambda request: "ws.start" in request.query and BAD_GATEWAY
    with pytest.raises(UserError, match=r"Bugs created from 2020-01-20 12:00:00 to .*502"):
        fetch()
    assert coverage(warehouse) == ["2020-01-01/2020-01-20", "2020-01-21/2020-03-01"]
    assert bugs(warehouse) == []
    with pytest.raises(UserError, match="--offline is set"):
        fetch("--offline")

    server.fault = lambda request: None
    fetch()
    assert coverage(warehouse) == ["2020-01-01/2020-03-01"]
    assert len(bugs(warehouse)) == 400


def test_a_later_run_fetches_only_changes_and_new_days(fetch, server, tracker, warehouse):
    moved = tracker.add(1, "old", "2020-01-02")
    tracker.add(1, "kept", "2020-02-20")
    tracker.add(2, "kept", "2020-01-03")
    deleted = tracker.add(2, "deleted", "2020-02-03")
    tracker.add(3, "quiet", "2020-01-04")
    tracker.add(4, "later", "2020-03-05")
    fetch()
    server.served()
    fetch()
    assert len(server.served()) == 1

    moved.target = "new (Ubuntu)"
    tracker.tasks.remove(deleted)
    for bug in (1, 2, 4):
        tracker.touch(bug)
    fetch(until="2020-03-10")
    assert len(server.served()) == 2
    expected = [(1, "kept"), (1, "new"), (2, "kept"), (3, "quiet"), (4, "later")]
    assert bugs(warehouse) == expected
    fetch("--offline", until="2020-03-10")
    assert server.log == []
    assert bugs(warehouse) == expected
    assert coverage(warehouse) == ["2020-01-01/2020-03-10"]


def test_half_a_refresh_is_not_used_and_is_finished_later(fetch, server, tracker, warehouse):
    expected = [*add_hourly(tracker, 400), (0, "second")]
    tracker.add(0, "second", "2020-02-20")
    fetch()
    for task in tracker.tasks:
        tracker.touch(task.bug)
    tracker.tasks[1].target = "moved (Ubuntu)"
    server.served()
    server.fault = lambda request: server.log and UNAVAILABLE
    with pytest.raises(UserError, match="The latest changes to bugs could not be fetched"):
        fetch()
    assert bugs(warehouse) == sorted(expected)

    server.fault = lambda request: None
    fetch()
    assert bugs(warehouse) == sorted({*expected, (1, "moved")} - {(1, "foo")})


@pytest.mark.parametrize(
    ("answer", "message"),
    [(BAD_GATEWAY, "502"), (NOT_FOUND, "root of the API"), (Answer(200, b"<html>"), "not JSON")],
)
def test_an_outage_ends_early_and_loses_nothing_stored(
    fetch, server, tracker, warehouse, tmp_path, answer, message
):
    expected = add_hourly(tracker, 3)
    fetch()
    shutil.rmtree(tmp_path / "distrocast-cache")
    server.fault, server.log = lambda request: answer, []
    with pytest.raises(UserError, match=f"(?s){message}.*stays as it was"):
        fetch(since="2010-01-01")
    assert len(server.log) < 70
    assert bugs(warehouse) == expected


def test_the_loaded_releases_decide_the_days(ingest, server, warehouse, tmp_path):
    with pytest.raises(UserError, match="or pass --since"):
        ingest("launchpad", "--url", server.url)
    for name in ("eoan", "focal"):
        publish(tmp_path, name)
    ingest("archive", "--mirror", tmp_path, "--releases", "eoan,focal")
    ingest("launchpad", "--url", server.url)
    assert coverage(warehouse) == ["2019-10-17/2020-10-23"]


def test_bad_days_and_another_distribution_are_refused_unasked(fetch, ingest, server, tmp_path):
    with pytest.raises(UserError, match="later than today"):
        fetch(until=date.today() + timedelta(days=2))
    with pytest.raises(UserError, match="no day from 2020-04-01"):
        fetch(since="2020-04-01")
    publish(tmp_path, "bookworm", origin="Debian")
    ingest("archive", "--mirror", tmp_path, "--releases", "bookworm")
    with pytest.raises(UserError, match="holds debian data"):
        fetch()
    assert server.log == []


def test_a_copy_of_the_cache_loads_as_a_dump(fetch, ingest, tracker, warehouse, tmp_path):
    expected = add_hourly(tracker, 3)
    fetch()
    warehouse.path.unlink()
    ingest("launchpad", "--url", *tmp_path.glob("distrocast-cache/launchpad/*"))
    assert bugs(warehouse) == expected
    assert coverage(warehouse) == ["2020-01-01/2020-03-01"]


@pytest.mark.parametrize(("lost", "side"), [(0, "before"), (1, "after"), (2, "after")])
def test_a_dump_needs_all_its_pages(ingest, tracker, warehouse, tmp_path, lost, side):
    for start in range(3):
        task = tracker.add(start, "foo", START + timedelta(days=start))
        link = f"https://example.org/?ws.start={start + 1}" if start < 2 else None
        page = {"start": start, "entries": [task.entry()], "next_collection_link": link}
        write_files(tmp_path, {f"{start}.json": json.dumps(page)})
    ingest("launchpad", "--url", tmp_path)
    assert warehouse.rows("from raw.coverage") == [("launchpad", "bugs", None, None, True)]
    ingest("launchpad", "--url", tmp_path, "--since", "2019-12-01")
    assert coverage(warehouse) == ["2019-12-01/None"]
    assert not warehouse.value("select infers_start from raw.coverage")
    (tmp_path / f"{lost}.json").unlink()
    with pytest.raises(UserError, match=f"json: the page {side} it is missing"):
        ingest("launchpad", "--url", tmp_path)
    assert len(bugs(warehouse)) == 3


def test_a_block_is_waited_out_and_splits_no_window(fetch, server, tracker, warehouse, waits):
    expected = add_hourly(tracker, 100)
    server.fault = lambda request: len(server.log) > 1 and sum(waits) < 200 and Answer(429)
    fetch()
    assert [status for _, status in server.log] == [200, 200, 429, 429, 429, 429, 200, 200, 200]
    assert (bugs(warehouse), coverage(warehouse)) == (expected, ["2020-01-01/2020-03-01"])


def test_a_block_that_does_not_end_stops_the_search(fetch, server):
    server.fault = lambda request: Answer(429)
    with pytest.raises(UserError, match="429 Too Many Requests"):
        fetch()
    assert len({str(request.query) for request, _ in server.log}) == 1
