import gzip
from datetime import date

import pytest

from ingest.rooted import find_file
from ingest.system import ingest_system
from tests.helpers import write_files
from tests.ingest.samples import entry, stanza
from warehouse.errors import UserError

STATUS = "var/lib/dpkg/status"


def make_root(root, status, docs, links=None, os_release="ID=debian\n"):
    packed = {
        f"usr/share/doc/{name}": gzip.compress(text.encode()) if isinstance(text, str) else text
        for name, text in docs.items()
    }
    write_files(root, {STATUS: status, "etc/os-release": os_release, **packed})
    for name, target in (links or {}).items():
        (root / "usr/share/doc" / name).symlink_to(target)
    return root


def entries(warehouse):
    return warehouse.rows("select package, version from raw.changelog_entries order by all")


def rejects(warehouse):
    return dict(warehouse.rows("select package, reason from raw.rejects"))


def test_shared_copied_and_linked_changelogs_count_once(land, warehouse, tmp_path):
    status = "".join(stanza(name, source="foo") for name in ("foo", "copy", "folder", "absolute"))
    status += stanza("libfoo", source="foo", architecture="amd64")
    status += stanza("libfoo", source="foo", architecture="i386")
    text = entry(version="2") + entry("oldname", "1") + "# Older entries have been removed\n"
    docs = {f"{name}/changelog.Debian.gz": text for name in ("foo", "copy", "libfoo")}
    links = {"folder": "foo", "absolute": "/usr/share/doc/foo"}
    land(ingest_system, make_root(tmp_path, status, docs, links))
    assert entries(warehouse) == [("foo", "1"), ("foo", "2")]
    assert warehouse.rows("select package, is_trimmed from raw.changelogs") == [("foo", True)]
    assert warehouse.column(
        "select architecture from raw.binaries where binary_name = 'libfoo' order by 1"
    ) == ["amd64", "i386"]
    assert rejects(warehouse) == {}


def test_each_source_gets_its_own_changelog_or_a_reason(land, warehouse, tmp_path):
    names = ["both", "native", "upstream", "damaged", "borrower", "dangling", "looping"]
    names += ["escaping", "outside", "overlong"]
    status = "".join(map(stanza, names)) + stanza("gone", status="deinstall ok config-files")
    write_files(tmp_path, {"secret/changelog": entry("secret")})
    docs = {
        "both/changelog.Debian.gz": entry("both", "1-1"),
        "both/changelog.gz": entry("both", "9"),
        "native/changelog.gz": entry("native"),
        "upstream/changelog.gz": "2013-03-12  Bo Li  <bo@example.org>\n\n\t* main.c: Fix.\n",
        "damaged/changelog.Debian.gz": gzip.compress(entry("damaged").encode())[:-9],
        "gone/changelog.Debian.gz": entry("gone"),
    }
    links = {
        "borrower": "native",
        "dangling": "nowhere",
        "looping": "looping",
        "escaping": "../../../../secret",
        "outside": tmp_path / "secret",
        "overlong": "x" * 300,
    }
    land(ingest_system, make_root(tmp_path / "root", status, docs, links))
    assert entries(warehouse) == [("both", "1-1"), ("native", "1.0")]
    assert rejects(warehouse) == {
        "upstream": "not_a_changelog",
        "damaged": "unreadable_file",
        "borrower": "changelog_of_other_source",
        "gone": "not_installed",
        **dict.fromkeys(names[5:], "no_changelog"),
    }
    assert warehouse.column("select package from raw.binaries order by line_number") == names


def test_links_resolve_as_inside_the_root(tmp_path):
    write_files(tmp_path, {"a/b/file": "", "a/other": ""})
    (tmp_path / "link").symlink_to("/a/b")
    assert find_file(tmp_path, "link/file") == tmp_path / "a/b/file"
    assert find_file(tmp_path, "link/../other") == tmp_path / "a/other"
    assert find_file(tmp_path, "link") is None


@pytest.mark.parametrize(
    ("os_release", "distribution", "calendar", "until"),
    [
        ("ID=debian\nVERSION_CODENAME=wheezy\n", "debian", "half_years", date(2013, 3, 13)),
        ('ID="Ubuntu"\r\nVERSION_CODENAME=precise\r\n', "ubuntu", "ubuntu", date(2012, 4, 26)),
        ("ID=linuxmint\nUBUNTU_CODENAME=precise\n", "ubuntu", "ubuntu", date(2012, 4, 26)),
        ("", None, "half_years", date(2013, 3, 13)),
    ],
)
def test_complete_until_ignores_future_and_mistyped_dates(
    land, warehouse, tmp_path, os_release, distribution, calendar, until
):
    docs = {
        "foo/changelog.gz": entry(version="2") + entry(date="Thu, 12 Mar 2020 10:00:00 +0000"),
        "bar/changelog.gz": entry("bar", date="Thu, 12 Mar 2099 10:00:00 +0000"),
    }
    root = make_root(tmp_path, stanza("foo") + stanza("bar"), docs, os_release=os_release)
    land(ingest_system, root)
    assert warehouse.rows(
        "select distribution, calendar, subject, complete_until_date, snapshot_date"
        " from raw.loads, raw.coverage, raw.snapshots"
    ) == [(distribution, calendar, "uploads", until, until)]
    assert len(entries(warehouse)) == 3


def test_debian_stable_says_that_it_counts_stable_updates(land, warehouse, tmp_path, capsys):
    docs = {"a/changelog.gz": entry("a", "1", date="Mon, 01 Jan 2024 12:00:00 +0000")}
    root = make_root(tmp_path, stanza("a"), docs, os_release="ID=debian\nVERSION_CODENAME=bookworm")
    land(ingest_system, root)
    assert "add --complete-until 2023-06-10" in capsys.readouterr().err
    land(ingest_system, root, date(2023, 6, 10))
    assert "stable updates" not in capsys.readouterr().err
    assert warehouse.value("select complete_until_date from raw.coverage") == date(2023, 6, 10)


def test_a_system_without_changelogs_covers_nothing(land, warehouse, tmp_path):
    land(ingest_system, make_root(tmp_path, stanza("foo"), {}))
    assert warehouse.rows("from raw.coverage") == []


@pytest.mark.parametrize(
    ("files", "message"), [({}, "does not exist"), ({STATUS: ""}, "lists no installed package")]
)
def test_a_root_without_packages_is_refused(land, tmp_path, files, message):
    with pytest.raises(UserError, match=f"{STATUS} {message}"):
        land(ingest_system, write_files(tmp_path, files))
