import time

import pytest

from ingest.addresses import read_address, read_launchpad_address, ubuntu_mirrors
from ingest.cache import safe_name
from ingest.web import Client, FetchError
from tests.ingest.standins.server import FAULTS, UNAVAILABLE, Answer
from warehouse.errors import UserError
from warehouse.terminal import progress_bar


def test_every_fault_is_retried_and_only_a_meant_retry_after_is_obeyed(serve, waits):
    answers = iter([*FAULTS, Answer(200, b"yes")])
    server = serve(lambda request: next(answers))
    assert Client({}).get(server.url) == b"yes"
    assert waits == [1, 2, 7]
    assert server.log[0][0].headers["User-Agent"].startswith("distrocast ")


def test_a_body_that_breaks_off_is_fetched_again(serve, waits):
    half = Answer(200, b"wh", (("Content-Length", 5),))
    answers = iter([half, half, Answer(200, b"whole")])
    assert Client({}).get(serve(lambda request: next(answers)).url) == b"whole"
    assert waits == [1]


def test_a_long_wait_is_announced_and_an_unreadable_one_is_ignored(serve, waits, capsys):
    asked = (Answer(429, headers=(("Retry-After", text),)) for text in ("3600", "0.5"))
    answers = iter([*asked, Answer(200, b"yes")])
    assert Client({}).get(serve(lambda request: next(answers)).url) == b"yes"
    assert waits == [900, 60]
    assert "asks for a wait: 900 s" in capsys.readouterr().err


def test_a_silent_server_times_out(serve, waits, monkeypatch):
    monkeypatch.setattr("ingest.web.TIMEOUT_SECONDS", (1, 0.02))
    with pytest.raises(FetchError, match="timed out"):
        Client({}).get(serve(lambda request: time.sleep(0.3) or UNAVAILABLE).url)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (UNAVAILABLE, "answered 503"),
        (Answer(403), "answered 403"),
        (Answer(400, b"status: no such value"), "400 Bad Request: status: no such value"),
        (Answer(200, b"half", (("Content-Length", 8),)), "broke off"),
        (Answer(302, headers=(("Location", "http://["),)), "cannot be fetched"),
        (Answer(200, b"x" * (2**20 + 1)), "larger than 1 MiB"),
    ],
)
def test_a_failure_is_not_an_absence(serve, waits, answer, message):
    server = serve(lambda request: answer)
    with pytest.raises(FetchError, match=f"{server.url}.*{message}"):
        Client({}).get(server.url, 2**20)


def test_tests_reach_no_host_but_the_loopback_address(serve, dead_end):
    server = serve(lambda request: Answer(200))
    with pytest.raises(FetchError, match="403"):
        Client({}).get(server.url.replace("127.0.0.1", "localhost"))
    assert server.log == []
    dead_end.log.pop()


def test_any_text_is_one_distinct_path_part():
    texts = ["g++", "1:2~3", "1%3A2~3", "", ".", "..", "../a", "/a", "a\\b", "a\0", "a" * 300]
    names = list(map(safe_name, texts))
    assert names[:2] == ["g++", "1%3A2~3"]
    assert len(set(names)) == len(texts)
    assert all(0 < len(name) < 200 and name[0] != "." for name in names)
    assert not set("/\\\0") & set("".join(names))


@pytest.mark.parametrize(
    "text", ["", "nowhere", "ftp://a", "http://", "http://a:b", "http://a/?b", "http://me:pw@a"]
)
def test_a_bad_address_names_its_option(text):
    with pytest.raises(UserError, match=r"^--mirror"):
        read_address(text, "--mirror")


def test_launchpad_gets_its_api_version():
    for text in ("https://example.org/", "https://example.org/devel/"):
        assert read_launchpad_address(text, "--url") == "https://example.org/devel"


def test_a_log_shows_counts_and_time_left(monkeypatch, capsys):
    monkeypatch.setattr("warehouse.terminal._SECONDS_BETWEEN_LINES", 0)
    with progress_bar("Fetching") as report:
        report(1000, 2000)
    assert "Fetching: 1,000 of 2,000, about 0:00:00 left" in capsys.readouterr().err


@pytest.mark.parametrize(("done", "has_even_steps"), [(1, True), (100, False)])
def test_few_or_uneven_steps_give_no_estimate(monkeypatch, capsys, done, has_even_steps):
    monkeypatch.setattr("warehouse.terminal._SECONDS_BETWEEN_LINES", 0)
    with progress_bar("Building", has_even_steps=has_even_steps) as report:
        report(done, 200)
    assert f"{done} of 200, 0:00:00 so far" in capsys.readouterr().err


def test_a_paced_client_waits_out_a_block_and_then_slows_down(serve, waits):
    answers = iter([*[Answer(429)] * 3, *[Answer(200, b"yes")] * 2])
    client, server = Client({}, is_paced=True), serve(lambda request: next(answers))
    assert client.get(server.url, hasty=True) == client.get(server.url) == b"yes"
    assert waits == [60, 60, 60, pytest.approx(3, abs=0.9)]


def test_other_architectures_start_at_the_ports_archive():
    assert "//ports." in ubuntu_mirrors("s390x")[0] and "//archive." in ubuntu_mirrors("i386")[0]
