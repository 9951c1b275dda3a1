import os
import shutil
from datetime import date

import pytest

from ingest.formats.changelog import read_changelogs
from tests.helpers import write_files
from tests.ingest.samples import PACKAGES, entry, pool_file, publish, stanza
from tests.ingest.standins.launchpad import Launchpad
from tests.ingest.standins.server import UNAVAILABLE, Answer, files
from warehouse.errors import UserError


@pytest.fixture
def host(serve, tmp_path):
    return serve(files(tmp_path))


@pytest.fixture
def ship(ingest, tmp_path):
    def run(sources="", **releases):
        for name, packages in releases.items():
            indices = {PACKAGES: packages.encode(), "main/source/Sources": sources.encode()}
            publish(tmp_path, name, indices)
        ingest("archive", "--mirror", tmp_path, "--releases", ",".join(releases))

    return run


def entries(warehouse):
    return warehouse.rows(
        "select distinct package, version from raw.changelog_entries order by all"
    )


def rejects(warehouse):
    return warehouse.rows("select file_name, reason from raw.rejects order by all")


def test_an_older_version_is_fetched_only_if_its_entry_is_missing(
    ingest, ship, host, warehouse, tmp_path
):
    ship(
        disco=stanza("libfoo", "1:8"),
        eoan=stanza("libfoo", "1:8ubuntu1"),
        focal=stanza("a", source="libfoo (1:10)") + stanza("libfoo", "1:9"),
    )
    wanted = pool_file("libfoo", "1:10", "1:9", "1:8") | pool_file("libfoo", "1:8ubuntu1", "1:8")
    write_files(tmp_path, wanted)
    ingest("changelogs", "--url", host.url)
    assert [request.path for request, _ in host.log] == [
        "/pool/main/libf/libfoo/libfoo_10/changelog",
        "/pool/main/libf/libfoo/libfoo_8ubuntu1/changelog",
    ]
    assert len(entries(warehouse)) == 4
    assert warehouse.rows("from raw.coverage") == [
        ("changelogs", "uploads", None, date(2020, 4, 23), False)
    ]


def test_the_source_names_the_component_and_others_are_tried(ingest, ship, host, tmp_path):
    ship(stanza("foo", "1", directory="pool/universe/f/foo"), focal=stanza("foo", "1"))
    write_files(tmp_path, pool_file("foo", "1"))
    ingest("changelogs", "--url", f"{host.url}/pool/@CHANGEPATH@/changelog")
    assert [(request.path.split("/")[2], status) for request, status in host.log] == [
        ("universe", 404),
        ("main", 200),
    ]


@pytest.mark.parametrize("suffix", ["", "/", "/changelogs", "/changelogs/pool/"])
def test_the_host_is_found_from_any_level_and_a_promoted_source_too(
    ingest, ship, host, warehouse, tmp_path, suffix
):
    ship(focal=stanza("g++", "1:2~3+b"))
    path = "changelogs/pool/universe/g/g++/g++_2~3+b/changelog"
    write_files(tmp_path, {path: entry("g++", "1:2~3+b")})
    ingest("changelogs", "--url", host.url + suffix)
    assert entries(warehouse) == [("g++", "1:2~3+b")]


def test_a_failing_fallback_costs_no_older_version(ingest, ship, host, warehouse, tmp_path):
    ship(eoan=stanza("foo", "1"), focal=stanza("foo", "2"))
    write_files(tmp_path, pool_file("foo", "1"))
    with pytest.raises(UserError, match="1 of the changelogs could not be fetched"):
        ingest("changelogs", "--url", host.url, "--launchpad-url", host.url)
    assert entries(warehouse) == [("foo", "1")]


def test_a_host_that_had_nothing_is_asked_again(ingest, ship, host, warehouse, tmp_path):
    ship(focal=stanza("foo", "1"))
    with pytest.raises(UserError, match="has none of the changelogs"):
        ingest("changelogs", "--url", host.url)
    write_files(tmp_path, pool_file("foo", "1"))
    ingest("changelogs", "--url", host.url)
    assert entries(warehouse) == [("foo", "1")]


def test_launchpad_is_the_fallback_and_an_absence_is_kept_for_a_while(
    ingest, ship, host, serve, warehouse, tmp_path
):
    ship(focal=stanza("g++", "2:1+b") + stanza("bare", "1") + stanza("gone", "1"))
    held = {
        ("libg++", "2:1+b"): "other",
        ("g++", "2:1+b"): entry("g++", "2:1+b"),
        ("bare", "1"): None,
    }
    launchpad = serve(Launchpad(changelogs=held))
    command = ("changelogs", "--url", host.url, "--launchpad-url", launchpad.url)
    ingest(*command)
    assert entries(warehouse) == [("g++", "2:1+b")]
    assert rejects(warehouse) == [("bare_1", "no_changelog"), ("gone_1", "no_changelog")]

    write_files(tmp_path, pool_file("gone", "1"))
    host.log, launchpad.log = [], []
    ingest(*command)
    for path in tmp_path.rglob("*.absent"):
        os.utime(path, (0, 0))
    ingest(*command, "--offline")
    assert host.log == launchpad.log == []
    ingest(*command)
    assert rejects(warehouse) == [("bare_1", "no_changelog")]


def test_launchpad_is_asked_for_a_version_as_text(ingest, ship, host, serve, warehouse):
    ship(focal=stanza("foo", "1.10"))
    held = {("foo", version): entry("foo", version) for version in ("1.1", "1.10")}
    ingest(
        "changelogs", "--url", host.url, "--launchpad-url", serve(Launchpad(changelogs=held)).url
    )
    assert entries(warehouse) == [("foo", "1.10")]


@pytest.mark.parametrize("answer", [UNAVAILABLE, Answer(200, b"\n<html>Log in</html>")])
def test_a_failure_is_never_stored_as_no_changelog(ingest, ship, host, warehouse, tmp_path, answer):
    ship(eoan=stanza("foo", "1"), focal=stanza("foo", "2") + stanza("bar", "1"))
    write_files(tmp_path, pool_file("foo", "2", "1") | pool_file("bar", "1"))
    host.fault = lambda request: "foo" in request.path and answer
    with pytest.raises(UserError, match=r"1 of the changelogs could not be fetched.*foo_2"):
        ingest("changelogs", "--url", host.url)
    assert entries(warehouse) == [("bar", "1")]
    assert rejects(warehouse) == [("foo_2", "not_fetched")]

    host.fault, host.log = lambda request: None, []
    ingest("changelogs", "--url", host.url)
    assert host.served() == ["/pool/main/f/foo/foo_2/changelog"]
    assert rejects(warehouse) == []


def test_an_outage_ends_early_and_loses_nothing_stored(ingest, ship, host, warehouse, tmp_path):
    names = [f"p{number}" for number in range(40)]
    ship(focal="".join(stanza(name, "1") for name in names))
    for name in names:
        write_files(tmp_path, pool_file(name, "1"))
    ingest("changelogs", "--url", host.url)
    shutil.rmtree(tmp_path / "distrocast-cache")
    host.fault, host.log = lambda request: UNAVAILABLE, []
    for options in ([], ["--offline"]):
        with pytest.raises(UserError, match="stays as it was"):
            ingest("changelogs", "--url", host.url, *options)
    assert len({request.path for request, _ in host.log}) < 10
    assert len(entries(warehouse)) == 40


def test_names_from_an_index_stay_inside_the_cache(ingest, ship, serve, tmp_path):
    ship(focal=stanza("../../../up", "1") + stanza("..", "../../../../up") + stanza("/abs", "1"))
    before = set(tmp_path.rglob("*"))
    cache = tmp_path / "a/b/c/d"
    host = serve(lambda request: Answer(200, entry().encode()))
    ingest("changelogs", "--url", host.url, "--cache", cache)
    written = [path for path in set(tmp_path.rglob("*")) - before if path.is_file()]
    assert [len(path.relative_to(cache).parts) for path in written] == [4, 4, 4]


def test_the_distribution_chooses_the_host(
    ingest, ship, host, serve, warehouse, tmp_path, monkeypatch
):
    launchpad = serve(Launchpad(changelogs={("foo", "1"): entry("foo", "1")}))
    monkeypatch.setattr("ingest.addresses.UBUNTU_CHANGELOGS", host.url)
    monkeypatch.setattr("ingest.addresses.DEBIAN_CHANGELOGS", f"{host.url}/@CHANGEPATH@_changelog")
    monkeypatch.setattr("ingest.addresses.LAUNCHPAD", f"{launchpad.url}/devel")
    ship(focal=stanza("foo", "1"))
    ingest("changelogs")
    assert entries(warehouse) == [("foo", "1")]

    publish(tmp_path, "bookworm", origin="Debian")
    write_files(tmp_path, {"main/f/foo/foo_1.0_changelog": entry()})
    ingest("archive", "--mirror", tmp_path, "--releases", "bookworm", "--fresh")
    ingest("changelogs")
    assert entries(warehouse) == [("foo", "1.0")]


def test_a_release_file_names_the_host(ingest, host, warehouse, tmp_path):
    def load(field):
        publish(tmp_path, "one", origin="Other", more=field and f"Changelogs: {field}\n")
        ingest("archive", "--mirror", host.url, "--releases", "one")
        ingest("changelogs")

    write_files(tmp_path, {"logs/main/f/foo/foo_1.0.txt": entry()})
    load(f"{host.url}/logs/@CHANGEPATH@.txt")
    assert entries(warehouse) == [("foo", "1.0")]
    for field, message in {"": "--url", "no": "--url", tmp_path: "not a usable URL"}.items():
        with pytest.raises(UserError, match=message):
            load(field)


def test_errors(ingest, ship, host):
    with pytest.raises(UserError, match="Run `distrocast ingest archive` first"):
        ingest("changelogs", "--url", host.url)
    ship(focal=stanza("foo"))
    with pytest.raises(UserError, match="Check --launchpad-url"):
        ingest("changelogs", "--url", host.url, "--launchpad-url", host.url)
    ship(focal=stanza("foo") + stanza("foo", "1 2"))
    with pytest.raises(UserError, match=r"list foo twice.*'1 2'"):
        ingest("changelogs", "--url", host.url)


def test_each_fetched_file_is_parsed_once_and_with_the_others_of_its_round(
    ingest, ship, host, warehouse, tmp_path, monkeypatch
):
    batch_sizes = []

    def counting(contents):
        batch_sizes.append(len(contents))
        return read_changelogs(contents)

    monkeypatch.setattr("ingest.changelogs.files.read_changelogs", counting)
    ship(eoan=stanza("a", "1") + stanza("b", "1"), focal=stanza("a", "2") + stanza("b", "2"))
    write_files(tmp_path, pool_file("a", "2", "1") | pool_file("b", "2") | pool_file("b", "1"))
    ingest("changelogs", "--url", host.url)
    assert batch_sizes == [2, 1]
    assert entries(warehouse) == [("a", "1"), ("a", "2"), ("b", "1"), ("b", "2")]


def test_a_pool_is_read_past_stray_files_and_empty_folders(ingest, ship, warehouse, tmp_path):
    ship(focal=stanza("foo", "1"))
    with pytest.raises(UserError, match="has none of the changelogs"):
        ingest("changelogs", "--url", tmp_path)
    strays = ("main/index", "main/f/index", "main/f/foo/index", "main/f/foo/foo_0/copyright")
    write_files(tmp_path, pool_file("foo", "1") | {f"pool/{name}": "" for name in strays})
    ingest("changelogs", "--url", tmp_path)
    assert entries(warehouse) == [("foo", "1")]
    assert rejects(warehouse) == []
