import bz2
import gzip
import lzma
from datetime import date

import pytest

from ingest.suites import parse_suite, read_suite
from tests.helpers import write_files
from tests.ingest.samples import INDEX, PACKAGES, publish, stanza
from tests.ingest.standins.server import files as served
from warehouse.errors import UserError


@pytest.fixture
def load(ingest, tmp_path):
    def run(releases, components=("main",)):
        ingest(
            "archive",
            "--mirror",
            tmp_path,
            "--releases",
            releases,
            "--components",
            ",".join(components),
        )

    return run


def binaries(warehouse):
    return warehouse.rows("select snapshot, component, package from raw.binaries order by all")


def test_each_compression_and_digest(load, warehouse, tmp_path):
    publish(tmp_path, "a", field="SHA512")
    publish(tmp_path, "b", {f"{PACKAGES}.gz": gzip.compress(INDEX)}, "MD5Sum")
    publish(tmp_path, "c", {f"{PACKAGES}.bz2": bz2.compress(INDEX)}, "SHA1")
    publish(tmp_path, "d", {f"{PACKAGES}.xz": lzma.compress(INDEX), PACKAGES: INDEX})
    (tmp_path / "dists/d" / PACKAGES).unlink()
    load("a, b,C,d")
    assert binaries(warehouse) == [(name, "main", "foo") for name in "abcd"]


@pytest.mark.parametrize("field", ["SHA256", "MD5Sum"])
def test_a_changed_index_is_refused(load, tmp_path, field):
    write_files(publish(tmp_path, "focal", field=field), {PACKAGES: stanza("bar")})
    with pytest.raises(UserError, match=r"Packages does not match a \w+ checksum in .*Release"):
        load("focal")


def test_components_and_sources(load, warehouse, tmp_path):
    files = {
        PACKAGES: INDEX,
        "main/source/Sources": stanza("foo", directory="pool/main/f/foo").encode(),
        "universe/binary-amd64/Packages": stanza("bar").encode(),
    }
    publish(tmp_path, "focal", files)
    load("focal", ["main", "universe"])
    assert binaries(warehouse) == [("focal", "main", "foo"), ("focal", "universe", "bar")]
    assert warehouse.column("select directory from raw.source_packages") == ["pool/main/f/foo"]


def test_a_range_names_what_it_skips_and_one_release_is_replaced(load, warehouse, tmp_path, capsys):
    for name in ("bionic", "focal", "jammy"):
        publish(tmp_path, name)
    load("bionic..focal")
    assert "not loaded: cosmic, disco, eoan." in capsys.readouterr().err
    publish(tmp_path, "focal", {PACKAGES: stanza("bar").encode()})
    load("focal")
    assert binaries(warehouse) == [("bionic", "main", "foo"), ("focal", "main", "bar")]


def test_a_date_that_overflows(tmp_path):
    with pytest.raises(UserError, match="cannot be read"):
        parse_suite(b"Date: 01 Jun " + b"9" * 30 + b" 10:00:00 UTC", tmp_path, "alpha")


def test_the_calendar_dates_a_release_and_the_release_file_an_unknown_one(tmp_path):
    publish(tmp_path, "focal")
    publish(tmp_path, "alpha")
    assert read_suite(tmp_path, "focal").release_date == date(2020, 4, 23)
    assert read_suite(tmp_path, "alpha").release_date == date(2020, 6, 1)


@pytest.mark.parametrize(
    ("name", "codename", "suite", "day"),
    [
        ("testing", "bullseye", "testing", date(2020, 6, 1)),
        ("bullseye", "bullseye", "testing", date(2020, 6, 1)),
        ("unstable", "sid", "unstable", date(2020, 6, 1)),
        ("bullseye", "bullseye", "stable", date(2021, 8, 14)),
    ],
)
def test_debian_in_development_is_dated_by_its_release_file(
    load, warehouse, tmp_path, name, codename, suite, day
):
    publish(tmp_path, name, origin="Debian", codename=codename, more=f"Suite: {suite}\n")
    load(name)
    query = "select snapshot, snapshot_date, release_date from raw.snapshots, raw.releases"
    assert warehouse.rows(query) == [(codename, day, day)]


@pytest.mark.parametrize(
    ("releases", "component", "message"),
    [
        ("focal", "universe", "universe/binary-amd64/Packages does not exist.* main, universe"),
        ("focal..jammy", "main", "jammy/Release does not exist. Releases in this mirror: .*focal"),
        ("jammy..focal", "main", "Write focal..jammy"),
        ("focal..nope", "main", "not a range of known"),
        (",", "main", "names no release"),
        ("focal", ",", "names no component"),
        ("focal", "../main", "cannot be the name of"),
        ("focal-updates", "main", "only the updates to focal"),
        ("sid-backports", "main", "only the updates to sid"),
        ("focal,bookworm", "main", "holds ubuntu data, which must not mix with debian"),
        ("empty", "main", "Release is empty"),
        ("undated", "main", "Date field .'soon'. cannot be read"),
    ],
)
def test_errors(load, tmp_path, releases, component, message):
    publish(tmp_path, "focal")
    publish(tmp_path, "focal-updates", codename="focal")
    publish(tmp_path, "sid-backports", origin="Debian")
    publish(tmp_path, "bookworm", origin="Debian")
    write_files(tmp_path / "dists", {"empty/Release": "", "undated/Release": "Date: soon\n"})
    with pytest.raises(UserError, match=message):
        load(releases, [component])


@pytest.mark.parametrize("is_served", [False, True])
@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", ["doc", "foo"]),
        ("Architectures: all\n", ["doc"]),
        ("No-Support-for-Architecture-all: Packages\n", ["foo"]),
    ],
)
def test_packages_for_all_architectures(
    ingest, warehouse, serve, tmp_path, is_served, more, expected
):
    shared = (stanza("doc") + "Package: broken\n").encode()
    publish(tmp_path, "focal", {PACKAGES: INDEX, "main/binary-all/Packages": shared}, more=more)
    mirror = serve(served(tmp_path)).url if is_served else tmp_path
    ingest("archive", "--mirror", mirror, "--releases", "focal")
    assert warehouse.column("select package from raw.binaries order by 1") == expected
    assert warehouse.column("select package from raw.rejects") == ["broken"] * ("doc" in expected)


def test_a_flat_repository_is_refused_as_such(ingest, serve, tmp_path):
    write_files(tmp_path, {"Packages": INDEX})
    for mirror, name in [(tmp_path, "a"), (serve(served(tmp_path)).url, "a"), (tmp_path, "./")]:
        with pytest.raises(UserError, match="is a flat repository"):
            ingest("archive", "--mirror", mirror, "--releases", name)
