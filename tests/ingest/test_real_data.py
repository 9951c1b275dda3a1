import pytest
from debian.deb822 import Deb822

from ingest.files import as_text, read_unpacked
from ingest.formats.stanzas import read_stanzas
from ingest.system import ingest_system
from tests.helpers import needs_real_data
from tests.ingest.oracles import comparable, dpkg_entries, needs_dpkg
from tests.ingest.samples import read_changelog
from tests.ingest.standins.server import files

pytestmark = needs_real_data

FIELDS = ["package", "version", "source", "size", "maintainer", "depends", "provides", "status"]


def only(directory, pattern):
    (path,) = [*directory.glob(pattern), *directory.glob(f"*/{pattern}")]
    return path


@pytest.fixture
def jaunty(unpacked):
    return only(unpacked("ubuntu-jaunty-root"), "var/lib/dpkg").parents[2]


@pytest.fixture
def mirror(unpacked):
    return only(unpacked("ubuntu-mirror"), "dists").parent


def test_jaunty_known_answers(land, warehouse, jaunty):
    land(ingest_system, jaunty)
    assert warehouse.rows("select count(*), count(distinct package) from raw.binaries") == [
        (1003, 693)
    ]
    assert warehouse.value(
        "select count(distinct (package, version)) from raw.changelog_entries"
    ) == pytest.approx(40_375, rel=0.01)


@needs_dpkg
def test_jaunty_changelogs_agree_with_dpkg(jaunty, tmp_path):
    docs = jaunty.glob("usr/share/doc/*/changelog.Debian.gz")
    # Every fourth file, because dpkg's parser is slow.
    contents = sorted({read_unpacked(path) for path in docs if path.is_file()})[::4]
    paths = [tmp_path / str(number) for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    differences, compared = [], 0
    for content, expected in zip(contents, dpkg_entries(paths), strict=True):
        found = list(map(comparable, read_changelog(as_text(content)).entries.values()))
        assert [entry[:2] for entry in found] == [entry[:2] for entry in expected]
        for ours, theirs in zip(found, expected, strict=True):
            # dpkg gives up on some trailers that we read, and keeps blanks around a name.
            signer = theirs[4] and " <".join(map(str.strip, theirs[4].rsplit(" <", 1)))
            signed = (signer or ours[4], theirs[5] or ours[5])
            compared += 1
            if ours != (*theirs[:4], *signed, *theirs[6:]):
                differences.append((ours, theirs))
    assert differences == []
    assert compared > 5000


def test_mirror_known_answers_over_http_as_from_disk(ingest, serve, warehouse, mirror):
    checksums = []
    for address in (mirror, serve(files(mirror)).url):
        ingest("archive", "--mirror", address, "--releases", "trusty..jammy", "--fresh")
        checksums.append(warehouse.rows("select count(*), bit_xor(hash(b)) from raw.binaries as b"))
    assert checksums[0] == checksums[1]
    counts = warehouse.rows("select snapshot, count(distinct package) from raw.binaries group by 1")
    assert dict(counts) == {
        "trusty": 3092,
        "xenial": 2387,
        "bionic": 2245,
        "focal": 2288,
        "jammy": 2351,
    }


def test_indices_agree_with_python_debian(jaunty, mirror):
    for path in (
        jaunty / "var/lib/dpkg/status",
        mirror / "dists/trusty/main/binary-amd64/Packages.bz2",
        mirror / "dists/jammy/multiverse/binary-amd64/Packages",
        mirror / "dists/xenial/main/source/Sources",
    ):
        content = read_unpacked(path)
        assert read_stanzas(content, FIELDS).select(FIELDS).to_pylist() == [
            {name: paragraph.get(name) or None for name in FIELDS}
            for paragraph in Deb822.iter_paragraphs(as_text(content), use_apt_pkg=False)
        ]
