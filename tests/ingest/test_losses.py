"""A reload that would lose most of a table is refused, unless it is asked for."""

import shutil

import pytest

from tests.helpers import write_files
from tests.ingest.samples import INDEX, PACKAGES, entry, pool_file, publish, stanza
from warehouse.errors import UserError

RELEASES = {"releases.csv": "release,release_date\nr,2020-01-01\n"}


def bugs(count):
    return "bug_id,package,created_at\n" + "".join(f"{n},a,2020-02-01\n" for n in range(count))


def row_count(warehouse, table):
    return warehouse.value(f"select count(*) from raw.{table}")


@pytest.fixture
def folder(ingest, tmp_path):
    """Loaded with ten bugs, whose file is then gone."""
    directory = write_files(tmp_path / "tables", RELEASES | {"bugs.csv": bugs(10)})
    ingest("tables", directory)
    (directory / "bugs.csv").unlink()
    return directory


@pytest.mark.parametrize(
    ("files", "left"),
    [
        ({}, 0),
        ({"bugs.xls": bugs(10), "bugs.csv.bak": bugs(10), "bugs (1).csv": bugs(10)}, 0),
        ({"bugs.csv": bugs(0)}, 0),
        ({"bugs.csv": bugs(4)}, 4),
    ],
    ids=["missing", "unread", "empty", "cut short"],
)
def test_a_table_that_would_lose_most_rows(ingest, warehouse, folder, files, left):
    write_files(folder, files)
    with pytest.raises(UserError, match=f"(?s)bugs would go from 10 to {left} rows.*--replace"):
        ingest("tables", folder)
    assert row_count(warehouse, "bugs") == 10
    ingest("tables", folder, "--replace")
    assert row_count(warehouse, "bugs") == left


@pytest.mark.parametrize("files", [{"bugs.xlsx": "PK"}, {"bugs.csv": ""}])
def test_an_unreadable_file_replaces_nothing(ingest, warehouse, folder, files):
    with pytest.raises(UserError, match=next(iter(files))):
        ingest("tables", write_files(folder, files), "--replace")
    assert row_count(warehouse, "bugs") == 10


def test_a_smaller_loss_is_loaded_and_reported(ingest, folder, capsys):
    ingest("tables", write_files(folder, {"bugs.csv": bugs(5)}))
    assert "5 bugs (down from 10)" in capsys.readouterr().err


def test_another_folder_is_held_to_the_same_rule(ingest, warehouse, folder, tmp_path):
    other = write_files(tmp_path / "other", RELEASES)
    with pytest.raises(UserError, match=f"from {folder} with much less: bugs would go"):
        ingest("tables", other)
    ingest("tables", other, "--fresh")
    assert row_count(warehouse, "bugs") == 0


def test_a_system_without_its_changelogs(ingest, warehouse, folder, tmp_path):
    files = {"var/lib/dpkg/status": stanza("foo"), "usr/share/doc/foo/changelog": entry()}
    root = write_files(tmp_path / "root", files)
    ingest("system", "--root", root)
    shutil.rmtree(root / "usr")
    with pytest.raises(UserError, match="changelog_entries would go from 1 to 0 rows"):
        ingest("system", "--root", root)
    ingest("system", "--root", root, "--replace")
    assert (row_count(warehouse, "changelog_entries"), row_count(warehouse, "bugs")) == (0, 10)


def test_an_archive_without_its_large_component(ingest, warehouse, tmp_path):
    universe = (stanza("bar") + stanza("baz")).encode()
    publish(tmp_path, "focal", {PACKAGES: INDEX, "universe/binary-amd64/Packages": universe})
    command = "archive", "--mirror", tmp_path, "--releases", "focal"
    ingest(*command, "--components", "main,universe")
    with pytest.raises(UserError, match=r"archive/focal .* binaries would go from 3 to 1 rows"):
        ingest(*command)
    ingest(*command, "--replace")
    assert row_count(warehouse, "binaries") == 1


def test_changelogs_from_an_emptier_pool(ingest, warehouse, tmp_path):
    publish(tmp_path, "focal")
    ingest("archive", "--mirror", tmp_path, "--releases", "focal")
    ingest("changelogs", "--url", write_files(tmp_path / "full", pool_file("foo", "3", "2", "1")))
    command = "changelogs", "--url", write_files(tmp_path / "cut", pool_file("foo", "3"))
    with pytest.raises(UserError, match="changelog_entries would go from 3 to 1 rows"):
        ingest(*command)
    ingest(*command, "--replace")
    assert row_count(warehouse, "changelog_entries") == 1


def test_a_demo_replaces_a_larger_one(ingest, warehouse):
    ingest("demo")
    count = row_count(warehouse, "bugs")
    warehouse.rows("insert into raw.bugs select bugs.* from raw.bugs, range(3)", read_only=False)
    ingest("demo")
    assert row_count(warehouse, "bugs") == count
