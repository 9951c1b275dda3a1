import io
import tarfile

import pytest

from ingest.installed import STATUS, installed_sources
from ingest.system import ingest_system
from tests.helpers import write_files
from tests.ingest.samples import entry, stanza
from warehouse.errors import UserError

APK = "C:Q1x=\nP:libssl3\nV:3.3.2-r0\no:openssl\nF:usr\nR:a\nR:b\n\nP:.build-deps\nV:1\n\n"


def pack(path, members):
    """A member is its text, or the type and target of a link."""
    with tarfile.open(path, "w:gz") as archive:
        for name, content in members.items():
            member, data = tarfile.TarInfo(name), b""
            if isinstance(content, tuple):
                member.type, member.linkname = content
            else:
                data = content.encode()
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {STATUS: stanza("libx1", source="x (1)") + stanza("y", status="purge ok config-files")},
            {"libx1": "x"},
        ),
        ({f"{STATUS}.d/a": stanza("a"), f"{STATUS}.d/a.md5sums": "00  a"}, {"a": "a"}),
        ({"lib/apk/db/installed": APK}, {"libssl3": "openssl", ".build-deps": ".build-deps"}),
    ],
)
def test_each_database_in_a_directory_and_in_a_tar_file(tmp_path, files, expected):
    assert installed_sources(write_files(tmp_path / "root", files)) == expected
    for top in ("", "./", "/", "rootfs/"):
        members = {top + name: text for name, text in files.items()}
        assert installed_sources(pack(tmp_path / "root.tar.gz", members)) == expected


def test_a_system_loads_from_a_tar_file_with_its_links(land, warehouse, tmp_path):
    members = {
        STATUS: stanza("liba", source="a") + stanza("b"),
        "etc/os-release": (tarfile.SYMTYPE, "../usr/lib/os-release"),
        "usr/lib/os-release": "ID=debian\nVERSION_CODENAME=bookworm",
        "usr/share/doc/liba": (tarfile.SYMTYPE, "/usr/share/doc/a"),
        "usr/share/doc/a/changelog": entry("a"),
        "opt/b/history": entry("b"),
        "usr/share/doc/b/changelog": (tarfile.LNKTYPE, "opt/b/history"),
    }
    path = pack(tmp_path / "root.tar.gz", members)
    land(ingest_system, path)
    assert warehouse.column("select package from raw.changelog_entries order by 1") == ["a", "b"]
    query = "select location, snapshot from raw.loads, raw.snapshots"
    assert warehouse.rows(query) == [(str(path), "bookworm")]


def test_nothing_is_written_through_a_link(tmp_path):
    (outside := tmp_path / "outside").mkdir()
    link = (tarfile.SYMTYPE, str(outside))
    members = {"a": link, "a/os-release": "x", "b": link, "b/c": link, STATUS: stanza("a")}
    assert installed_sources(pack(tmp_path / "root.tar.gz", members)) == {"a": "a"}
    assert list(outside.iterdir()) == []


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"../os-release": ""}, "leads out of the root"),
        ({"manifest.json": "[]", "1/layer.tar": ""}, "is a saved image"),
        ({"etc/os-release": ""}, "has no installed package"),
        (None, "cannot be read as a tar file"),
    ],
)
def test_a_file_that_is_no_root(tmp_path, members, message):
    path = write_files(tmp_path, {"root.tar": "text"}) / "root.tar"
    with pytest.raises(UserError, match=f"root.tar.* {message}"):
        installed_sources(pack(path, members) if members else path)


def test_an_alpine_root_is_pointed_to_its_recipes(land, tmp_path):
    path = pack(tmp_path / "root.tar.gz", {"lib/apk/db/installed": APK})
    with pytest.raises(UserError, match=f"no changelogs.*run git REPO --installed --root {path}"):
        land(ingest_system, path)
