import bz2
import gzip
import hashlib
import lzma
from datetime import date, datetime

import pytest

from ingest.ubuntu import recent_releases
from tests.helpers import write_files
from tests.ingest.samples import INDEX, PACKAGES, publish, stanza
from tests.ingest.standins.server import UNAVAILABLE, Answer, files
from warehouse.errors import UserError

FORMS = {
    f"{PACKAGES}.xz": lzma.compress(INDEX),
    f"{PACKAGES}.bz2": bz2.compress(INDEX),
    f"{PACKAGES}.gz": gzip.compress(INDEX),
    PACKAGES: INDEX,
}
CALENDAR = "distribution,release,release_date,is_lts\n"


@pytest.fixture
def server(serve, tmp_path):
    return serve(files(tmp_path))


@pytest.fixture
def fetch(ingest, server):
    def run(releases, *options):
        mirrors = ("--mirror", f"{server.url}/current", "--mirror", f"{server.url}/old")
        ingest("archive", "--releases", releases, *mirrors, *options)

    return run


def test_each_mirror_and_listed_form_is_tried_in_turn(fetch, server, warehouse, tmp_path, capsys):
    publish(tmp_path / "current", "focal", FORMS)
    (publish(tmp_path / "current", "disco") / PACKAGES).unlink()
    suite = publish(tmp_path / "old", "disco", FORMS)
    (suite / f"{PACKAGES}.xz").unlink()
    write_files(suite, {f"{PACKAGES}.bz2": "damaged"})
    fetch("disco..focal")
    assert warehouse.column("select location from raw.loads order by load_id") == [
        f"{server.url}/old",
        f"{server.url}/current",
    ]
    assert warehouse.column("select file_name from raw.binaries order by 1") == [
        f"dists/disco/{PACKAGES}.gz",
        f"dists/focal/{PACKAGES}.xz",
    ]
    notes = capsys.readouterr().err
    assert "not loaded: eoan" in notes
    assert "Packages.bz2: wrong checksum" in notes


def test_only_what_changed_is_fetched_again(fetch, server, warehouse, tmp_path):
    publish(tmp_path / "current", "focal")
    fetch("focal")
    server.served()
    fetch("focal")
    assert server.served() == ["/current/dists/focal/Release"]
    changed = {f"{PACKAGES}.gz": gzip.compress(stanza("bar").encode())}
    publish(tmp_path / "current", "focal", changed)
    fetch("focal")
    server.served()
    fetch("focal", "--offline", "--fresh")
    assert server.log == []
    assert warehouse.column("select package from raw.binaries") == ["bar"]
    with pytest.raises(UserError, match=r"elsewhere has no focal from .* --offline"):
        fetch("focal", "--offline", "--cache", tmp_path / "elsewhere")
    with pytest.raises(UserError, match=r"cache has no universe/.* --offline"):
        fetch("focal", "--offline", "--components", "main,universe")


def test_an_outage_leaves_the_cache_usable(fetch, server, warehouse, tmp_path):
    publish(tmp_path / "current", "focal")
    fetch("focal")
    publish(tmp_path / "current", "focal", {PACKAGES: stanza("bar").encode()})
    server.fault = lambda request: request.path.endswith("Packages") and UNAVAILABLE
    with pytest.raises(UserError, match="503"):
        fetch("focal")
    fetch("focal", "--offline", "--fresh")
    assert warehouse.column("select package from raw.binaries") == ["foo"]


def test_an_index_that_was_replaced_meanwhile_is_fetched_by_hash(fetch, warehouse, tmp_path):
    suite = publish(tmp_path / "current", "focal", more="Acquire-By-Hash: yes\n")
    by_hash = f"main/binary-amd64/by-hash/SHA256/{hashlib.sha256(INDEX).hexdigest()}"
    write_files(suite, {PACKAGES: stanza("bar"), by_hash: INDEX})
    fetch("focal")
    assert warehouse.column("select package from raw.binaries") == ["foo"]


def test_a_debian_mirror_with_only_inrelease(fetch, warehouse, tmp_path):
    suite = publish(tmp_path / "current", "stable", origin="Debian", codename="bookworm")
    text = (suite / "Release").rename(suite / "InRelease").read_text()
    signature = "-----BEGIN PGP SIGNATURE-----\n\nabc\n-----END PGP SIGNATURE-----\n"
    signed = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{text}{signature}"
    write_files(suite, {"InRelease": signed})
    fetch("stable")
    assert warehouse.rows("select release, release_date from raw.releases") == [
        ("bookworm", date(2023, 6, 10))
    ]


@pytest.mark.parametrize(
    ("suffix", "answer", "message"),
    [
        ("Release", UNAVAILABLE, "current/dists/focal/Release answered 503"),
        ("Release", Answer(404), "no dists/focal/Release at .*current or .*old"),
        ("Release", Answer(200, b"<html>"), "current/dists/focal/Release, line 1"),
        ("Packages", Answer(200, b"other"), "current/.*Packages does not match a sha256"),
        ("Packages", Answer(404), "Packages does not exist"),
        ("Sources", UNAVAILABLE, "Sources answered 503"),
    ],
)
def test_a_fault_stores_nothing(fetch, server, warehouse, tmp_path, suffix, answer, message):
    publish(tmp_path / "current", "focal", {PACKAGES: INDEX, "main/source/Sources": INDEX})
    server.fault = lambda request: request.path.endswith(suffix) and answer
    with pytest.raises(UserError, match=message):
        fetch("focal")
    assert not warehouse.path.exists()


def test_a_calendar_file_adds_and_corrects_releases(fetch, warehouse, tmp_path):
    rows = "ubuntu,Next,2020-05-01,false\nubuntu,focal,2020-04-01,true\n"
    write_files(tmp_path, {"calendar.csv": CALENDAR + rows})
    for name in ("focal", "next"):
        publish(tmp_path / "current", name)
    with pytest.raises(UserError, match="--calendar"):
        fetch("focal..next")
    fetch("focal..next", "--calendar", tmp_path / "calendar.csv")
    assert warehouse.column("select release_date from raw.releases order by 1") == [
        date(2020, 4, 1),
        date(2020, 5, 1),
    ]


def test_a_calendar_file_is_read_as_any_table_is(fetch, warehouse, tmp_path):
    rows = "Ours\nRelease;Distribution;Release Date\nnext;Ubuntu;1 May 2020\nfocal;ubuntu;1.4.2020"
    write_files(tmp_path, {"calendar.csv": rows})
    publish(tmp_path / "current", "focal")
    fetch("focal", "--calendar", tmp_path / "calendar.csv")
    assert warehouse.rows("select * exclude (load_id) from raw.calendar order by all") == [
        ("ubuntu", "focal", date(2020, 4, 1), True),
        ("ubuntu", "next", date(2020, 5, 1), False),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("release\n", "calendar.csv: the header has no column distribution, release_date"),
        (CALENDAR + "ubuntu,a,soon,true", "row 2: release_date 'soon'"),
        (CALENDAR + "ubuntu,,2030-01-01", "row 2: release is empty"),
        (CALENDAR + "ubuntu,a,2030-01-01,maybe", "row 2: is_lts"),
        (CALENDAR + "ubuntu,a,2030-01-01\nUbuntu,A,2030-01-02", "row 3: release 'a' has two"),
        (CALENDAR + "ubuntu,a,2020-04-23,true", "a and focal the same date"),
    ],
)
def test_a_bad_calendar_file(fetch, tmp_path, text, message):
    write_files(tmp_path, {"calendar.csv": text})
    with pytest.raises(UserError, match=message):
        fetch("eoan..focal", "--calendar", tmp_path / "calendar.csv")


def test_the_default_is_the_latest_five_that_are_out_and_the_next(monkeypatch):
    monkeypatch.setattr("ingest.ubuntu.utc_now", lambda: datetime(2020, 6, 1))
    assert recent_releases() == "bionic..devel"
