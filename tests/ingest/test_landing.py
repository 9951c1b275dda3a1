import hashlib
from datetime import date

import pytest

from ingest.demo import ingest_demo
from ingest.landing import Origin
from ingest.simulation.scales import Scale
from ingest.tables import ingest_tables
from tests.helpers import write_files
from warehouse.errors import UserError

UBUNTU = Origin("system", "/", "ubuntu")
DEBIAN = Origin("archive", "/mirror", "debian")
SIMULATED = Origin("demo", "seed 0", is_simulated=True)
UNNAMED = Origin("tables", "/tables")


def one_release(transaction, origin, name="a"):
    with transaction.load(origin, None) as load:
        load.add_rows("releases", [(name, date(2020, 1, 1), None)])


def releases(warehouse):
    return warehouse.rows("select load_id, release from raw.releases order by all")


def test_sources_combine_and_a_reload_replaces_only_its_own_rows(land, warehouse):
    land(one_release, UBUNTU)
    land(one_release, UNNAMED)
    land(one_release, UBUNTU, "b")
    assert releases(warehouse) == [("system", "b"), ("tables", "a")]
    assert warehouse.column("select load_id from raw.loads order by 1") == ["system", "tables"]


@pytest.mark.parametrize("fresh", [False, True])
def test_a_failed_load_leaves_the_old_rows(land, warehouse, tmp_path, fresh):
    old = b"release,release_date\nold,2020-01-01\n"
    land(ingest_tables, write_files(tmp_path, {"releases.csv": old}))
    write_files(tmp_path, {"releases.csv": old.replace(b"old", b"new"), "bugs.csv": "wrong\n"})
    with pytest.raises(UserError, match=r"bugs\.csv"):
        land(ingest_tables, tmp_path, fresh=fresh)
    assert releases(warehouse) == [("tables", "old")]
    assert warehouse.rows("from raw.files") == [
        ("tables", "releases.csv", len(old), hashlib.sha256(old).hexdigest())
    ]


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (SIMULATED, UNNAMED, "holds simulated data, which must not mix with real"),
        (UBUNTU, SIMULATED, "holds ubuntu data, which must not mix with simulated"),
        (UBUNTU, DEBIAN, "holds ubuntu data, which must not mix with debian"),
    ],
)
def test_kinds_of_data_never_mix_and_fresh_starts_over(land, warehouse, first, second, message):
    land(one_release, first)
    with pytest.raises(UserError, match=message):
        land(one_release, second)
    assert releases(warehouse) == [(first.source, "a")]
    land(one_release, second, fresh=True)
    assert releases(warehouse) == [(second.source, "a")]


def test_the_demo_is_marked_and_never_doubles(land, warehouse):
    counts = (
        "select (select count(*) from raw.binaries), (select count(*) from raw.bugs),"
        " (select count(*) from raw.changelog_entries)"
    )
    land(ingest_demo, Scale.SMALL, 0)
    once = warehouse.rows(counts)
    land(ingest_demo, Scale.SMALL, 0)
    assert warehouse.rows(counts) == once
    assert all(once[0])
    assert warehouse.rows("select load_id, is_simulated from raw.loads") == [("demo", True)]
