import gzip
from datetime import date

import pytest

from ingest.options import CALENDAR_VARIABLE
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


BOOKWORM = ("debian", "half_years", "bookworm", date(2023, 6, 10))
PRECISE = ("ubuntu", "ubuntu", "precise", date(2012, 4, 26))
TESTING = ("debian", "half_years", "installed", None)


@pytest.mark.parametrize(
    ("os_release", "debian_version", "expected"),
    [
        ("ID=debian\nVERSION_CODENAME=bookworm", None, BOOKWORM),
        ('ID=debian\nVERSION="12 (bookworm)"', None, BOOKWORM),
        ('ID=debian\nVERSION_ID="12"', None, BOOKWORM),
        ("", "12.15\n", BOOKWORM),
        ("", "3.1", ("debian", "half_years", "sarge", date(2005, 6, 6))),
        ("ID=raspbian\nVERSION_ID=12", None, BOOKWORM),
        ("ID=linuxmint\nVERSION_ID=6\nDEBIAN_CODENAME=bookworm", None, BOOKWORM),
        ("ID=devuan\nVERSION_ID=5\nVERSION_CODENAME=daedalus", "12.1", BOOKWORM),
        ("ID=debian\nVERSION_CODENAME=trixie", "trixie/sid", TESTING),
        ('ID=debian\nVERSION_CODENAME=trixie\nPRETTY_NAME="Debian trixie/sid"', None, TESTING),
        ("ID=debian", "99.0", TESTING),
        ('ID="Ubuntu"\r\nVERSION_CODENAME=precise\r\n', "wheezy/sid", PRECISE),
        ("ID=linuxmint\nUBUNTU_CODENAME=precise", "wheezy/sid", PRECISE),
        (
            'UBUNTU_CODENAME=precise\nPRETTY_NAME="Ubuntu precise (development branch)"',
            None,
            (*PRECISE[:3], None),
        ),
        ("UBUNTU_CODENAME=planned", None, ("ubuntu", "ubuntu", "planned", None)),
        ("UBUNTU_CODENAME=unknown", None, ("ubuntu", "half_years", "unknown", None)),
        ("ID=other\nVERSION_ID=12", "rolling", ("other", "half_years", "installed", None)),
        ("", None, (None, "half_years", "installed", None)),
    ],
)
def test_only_a_stable_system_ends_on_its_release_day(
    land, warehouse, tmp_path, monkeypatch, os_release, debian_version, expected
):
    root = make_root(tmp_path, stanza("foo"), {"foo/changelog.gz": entry()}, os_release=os_release)
    write_files(root, {"etc/debian_version": debian_version} if debian_version else {})
    write_files(root, {"next.csv": "distribution,release,release_date\nubuntu,planned,2999-01-01"})
    monkeypatch.setenv(CALENDAR_VARIABLE, str(root / "next.csv"))
    land(ingest_system, root)
    assert warehouse.rows(
        "select distribution, calendar, snapshot, snapshot_date, subject, complete_until_date"
        " from raw.loads, raw.coverage, raw.snapshots"
    ) == [(*expected, "uploads", expected[-1])]


def test_future_and_mistyped_dates_are_landed(land, warehouse, tmp_path):
    docs = {
        "foo/changelog.gz": entry(version="2") + entry(date="Thu, 12 Mar 2020 10:00:00 +0000"),
        "bar/changelog.gz": entry("bar", date="Thu, 12 Mar 2099 10:00:00 +0000"),
    }
    land(ingest_system, make_root(tmp_path, stanza("foo") + stanza("bar"), docs))
    assert len(entries(warehouse)) == 3


def test_a_stable_system_says_which_day_it_speaks_for(land, warehouse, tmp_path, capsys):
    docs = {"a/changelog.gz": entry("a", "1", date="Mon, 01 Jan 2024 12:00:00 +0000")}
    root = make_root(tmp_path, stanza("a"), docs, os_release="ID=debian\nVERSION_CODENAME=bookworm")
    land(ingest_system, root)
    assert "speaks for 2023-06-10" in capsys.readouterr().err
    land(ingest_system, root, date(2024, 2, 1))
    assert "speaks for" not in capsys.readouterr().err
    query = "select complete_until_date, snapshot_date from raw.coverage, raw.snapshots"
    assert warehouse.rows(query) == [(date(2024, 2, 1), date(2023, 6, 10))]


def test_a_system_without_changelogs_says_so_and_is_not_built(warehouse, tmp_path):
    message = warehouse.error("run", "system", "--root", make_root(tmp_path, stanza("foo"), {}))
    assert "has no changelogs" in message and "Building" not in message
    assert f"`distrocast run debian --installed --root {tmp_path}`" in message
    assert warehouse.rows("from raw.coverage") == []


def test_a_distroless_image_and_a_vendors_odd_size(land, warehouse, tmp_path):
    files = {"a": stanza("a", installed_size="65M"), "a.md5sums": "00  usr/bin/a", "b": stanza("b")}
    write_files(tmp_path / f"{STATUS}.d", files)
    land(ingest_system, tmp_path)
    assert warehouse.column("select package from raw.binaries order by 1") == ["a", "b"]
    query = "select package, reason, detail from raw.rejects where reason != 'no_changelog'"
    assert warehouse.rows(query) == [("a", "odd_installed_size", "65M")]


@pytest.mark.parametrize(
    ("files", "message"), [({}, "does not exist"), ({STATUS: ""}, "lists no installed package")]
)
def test_a_root_without_packages_is_refused(land, tmp_path, files, message):
    with pytest.raises(UserError, match=f"{STATUS} {message}"):
        land(ingest_system, write_files(tmp_path, files))
