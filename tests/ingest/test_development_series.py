"""`ubuntu` follows the series in development, up to today."""

import os
import shutil
from datetime import UTC, date, datetime

import pytest

from ingest.calendar import _seed
from tests.helpers import write_files
from tests.ingest.samples import PACKAGES, pool_file, publish, stanza
from tests.ingest.standins.launchpad import Launchpad
from tests.ingest.standins.server import files

FOCAL = ("focal", date(2020, 4, 23), date(2020, 4, 23))


@pytest.fixture
def mirror(tmp_path):
    for name in ("bionic", "cosmic", "focal"):
        publish(tmp_path / "mirror", name, {PACKAGES: stanza("foo", "1").encode()})
    return write_files(tmp_path / "mirror", pool_file("foo", "1") | pool_file("foo", "2", "1"))


@pytest.fixture
def load(ingest, serve, mirror, monkeypatch):
    """Loads on a given day, with a calendar that ends at a given series."""
    host, tracker = serve(files(mirror)), serve(Launchpad())
    urls = ("--mirror", host.url, "--changelogs-url", host.url, "--launchpad-url", tracker.url)

    def run(today, *options, last_known="groovy"):
        class Clock(datetime):
            @classmethod
            def now(cls, zone):
                return datetime.fromisoformat(f"{today}T12:00Z")

        known = _seed()[: [row.release for row in _seed()].index(last_known) + 1]
        monkeypatch.setattr("ingest.landing.datetime", Clock)
        monkeypatch.setattr("ingest.calendar._seed", lambda: known)
        ingest("ubuntu", *urls, "--since", "2020-04-23", *options)

    return run


def develop(mirror, codename, *names):
    for name in names:
        publish(mirror, name, {PACKAGES: stanza("foo", "2").encode()}, codename=codename)


def newest_series(warehouse):
    return warehouse.rows("""
        select snapshot, snapshot_date, release_date
        from raw.snapshots left join raw.releases using (load_id)
        where snapshot_date >= '2020-01-01' order by snapshot_date
    """)


def covered_until(warehouse):
    return dict(warehouse.rows("select subject, complete_until_date from raw.coverage"))


@pytest.mark.parametrize(
    ("name", "last_known"), [("devel", "groovy"), ("devel", "focal"), ("groovy", "groovy")]
)
def test_uploads_are_known_up_to_today(load, mirror, warehouse, name, last_known):
    develop(mirror, "groovy", name)
    load("2020-08-01", last_known=last_known)
    assert newest_series(warehouse) == [FOCAL, ("groovy", date(2020, 8, 1), None)]
    assert warehouse.column("select version from raw.changelog_entries") == ["2", "1"]
    assert covered_until(warehouse) == dict.fromkeys(["uploads", "bugs"], date(2020, 8, 1))


@pytest.mark.parametrize("leads_to", [None, "focal", "no packages"])
def test_a_mirror_without_it_is_named_and_skipped(load, mirror, warehouse, capsys, leads_to):
    if leads_to:
        develop(mirror, leads_to.replace(" ", "-"), "devel")
    if leads_to == "no packages":
        shutil.rmtree(mirror / "dists/devel/main")
    load("2020-08-01")
    assert "No series in development is in http://127.0.0.1" in capsys.readouterr().err
    assert newest_series(warehouse) == [FOCAL]
    assert covered_until(warehouse)["uploads"] == date(2020, 4, 23)


@pytest.mark.parametrize(
    ("last_known", "released_on"), [("groovy", date(2020, 10, 22)), ("focal", date(2020, 6, 1))]
)
def test_its_release_replaces_it(load, mirror, warehouse, last_known, released_on):
    develop(mirror, "groovy", "devel", "groovy")
    load("2020-05-15", last_known=last_known)
    develop(mirror, "hirsute", "devel")
    load("2020-12-01", last_known=last_known)
    assert newest_series(warehouse) == [
        FOCAL,
        ("groovy", released_on, released_on),
        ("hirsute", date(2020, 12, 1), None),
    ]
    assert covered_until(warehouse) == dict.fromkeys(["uploads", "bugs"], date(2020, 12, 1))


def test_a_series_that_passed_for_a_release_is_corrected(load, mirror, warehouse):
    develop(mirror, "groovy", "devel", "groovy")
    load("2020-08-01", "--releases", "focal,groovy", last_known="focal")
    load("2020-08-01", "--releases", "focal..devel", last_known="focal")
    assert newest_series(warehouse) == [FOCAL, ("groovy", date(2020, 8, 1), None)]


def test_a_range_that_ends_in_the_past_leaves_it_out(load, mirror, warehouse):
    develop(mirror, "groovy", "devel", "groovy")
    load("2020-08-01", "--releases", "bionic..focal")
    assert newest_series(warehouse) == [FOCAL]


def test_the_cache_speaks_for_the_day_it_was_filled(load, mirror, warehouse, tmp_path):
    develop(mirror, "groovy", "devel")
    load("2020-08-01")
    (release,) = tmp_path.glob("distrocast-cache/archive/*/dists/devel/Release")
    os.utime(release, (0, datetime(2020, 8, 1, 12, tzinfo=UTC).timestamp()))
    load("2020-09-01", "--offline")
    assert covered_until(warehouse) == dict.fromkeys(["uploads", "bugs"], date(2020, 8, 1))
