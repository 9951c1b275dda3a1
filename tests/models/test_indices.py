"""Versions and edges agree with python-debian on a seeded random archive."""

import random
from functools import cmp_to_key
from itertools import pairwise

import pytest
from debian.deb822 import Packages
from debian.debian_support import version_compare

from tests.helpers import Warehouse, write_files


def random_version(rng):
    def part():
        pieces = ["0", "00", "1", "9", "10", "20240101000000", "a", "Z", "rc", "~", "~~", ".", "+"]
        return "".join(rng.choices(pieces, k=rng.randint(1, 4)))

    epoch = rng.choice(["", "", "0:", "1:", "10:"])
    return (
        epoch + rng.choice("012") + rng.choice(["", part(), f"{part()}-{part()}", f"-1-{part()}"])
    )


def random_index(rng):
    def relations():
        def item():
            name = rng.choice(["bin", "bin", "lib.c++", "virtual"]) + str(rng.randrange(60))
            return name + rng.choice(["", ":any"]) + rng.choice(["", " (>= 1:2~)", "(<< 3)"])

        groups = (" | ".join(item() for _ in range(rng.randint(1, 2))) for _ in range(3))
        return rng.choice([", ", ",", ",\n "]).join(groups)

    versions = {random_version(rng): None for _ in range(600)}
    return "\n".join(
        f"Package: {rng.choice(['bin', 'lib.c++'])}{rng.randrange(50)}\nVersion: {version}\n"
        f"Source: src{rng.randrange(40)}{rng.choice(['', ' (1.0)'])}\n"
        f"Size: {rng.randrange(2**33)}\n"
        f"Depends: {relations()}\nPre-Depends: {relations()}\n"
        f"Provides: virtual{rng.randrange(60)}\n"
        for version in versions
    )


INDEX = random_index(random.Random(7))


@pytest.fixture(scope="module")
def indexed(made_once):
    def fill(directory):
        files = {
            "dists/bookworm/Release": "Origin: Debian\nCodename: bookworm\n",
            "dists/bookworm/main/binary-amd64/Packages": INDEX,
        }
        mirror = write_files(directory / "mirror", files)
        warehouse = Warehouse(directory / "test.duckdb")
        result = warehouse.cli("run", "archive", "--mirror", mirror, "--releases", "bookworm")
        (directory / "run.txt").write_text(result.stderr, encoding="utf-8")

    return Warehouse(made_once("indexed", fill) / "test.duckdb")


@pytest.fixture(scope="module")
def newest_binaries():
    stanzas = Packages.iter_paragraphs(INDEX.splitlines(), use_apt_pkg=False)
    order = cmp_to_key(version_compare)
    newest = {}
    for stanza in sorted(stanzas, key=lambda stanza: order(stanza["Version"]), reverse=True):
        newest.setdefault(stanza["Package"], stanza)
    return newest


def test_versions_sort_as_dpkg_sorts_them(indexed):
    versions = indexed.rows("from intermediate.int_versions order by version_order")
    assert len(versions) > 300
    for (one, one_order), (other, other_order) in pairwise(versions):
        assert version_compare(one, other) == one_order - other_order, (one, other)


def test_a_size_is_the_sum_of_the_newest_binaries(indexed, newest_binaries):
    expected = {}
    for binary in newest_binaries.values():
        expected[binary.source] = expected.get(binary.source, 0) + int(binary["Size"])
    assert (
        dict(indexed.rows("select package, size_bytes from marts.fct_package_releases")) == expected
    )


def test_edges_take_the_strongest_relation(indexed, newest_binaries):
    found = {"provides": set(), "pre_depends": set(), "depends": set()}
    for binary in newest_binaries.values():
        for field in ("depends", "pre-depends"):
            for name in (item["name"] for group in binary.relations[field] for item in group):
                if name in newest_binaries:
                    found[field.replace("-", "_")].add(
                        (binary.source, newest_binaries[name].source)
                    )
                for other in newest_binaries.values():
                    if other["Provides"] == name:
                        found["provides"].add((binary.source, other.source))
    expected = {edge: via for via, edges in found.items() for edge in edges if len(set(edge)) == 2}
    rows = indexed.rows("select (package, depends_on), via from marts.fct_dependencies")
    assert dict(rows) == expected
    assert set(expected.values()) == set(found)


def test_tasks_without_data_are_skipped_with_what_to_load(indexed, tmp_path):
    run = (indexed.path.parent / "run.txt").read_text(encoding="utf-8")
    for output in (run, indexed.copy(tmp_path).python("-m", "ml.evaluate").stderr):
        skips = [line for line in output.splitlines() if line.startswith("Skipped")]
        tasks = [line.split(":")[0].removeprefix("Skipped ") for line in skips]
        assert tasks[:3] == ["bugs", "developers", "uploads"]
        assert all("distrocast ingest" in line for line in skips)
    assert "allows no forecast of bugs" in indexed.error("bugs")
    assert "No developers. Load" in indexed.cli("status").stdout
