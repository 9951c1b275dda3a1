"""The simulation's files, read back by python-debian so that our own parsers are not the judge."""

import gzip
import hashlib
import json
import os
import re
import subprocess
import sys
import unicodedata
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta
from email.utils import parsedate_to_datetime
from itertools import pairwise
from pathlib import Path

import pytest
from debian.changelog import Changelog
from debian.deb822 import Packages, Release, Sources

from ingest.simulation.scales import Scale
from ingest.simulation.write import write_distribution

SEED = 7
SIZES = Scale.SMALL.sizes
REPOSITORY = Path(__file__).parents[2]


class Distribution:
    def __init__(self, root):
        self.root, self.progress = root, []
        self.written = write_distribution(
            root, Scale.SMALL, SEED, lambda *step: self.progress.append(step)
        )
        self.suites = [root / "archive/dists" / name for name in self.written.releases]
        self.releases = [Release((suite / "Release").read_text()) for suite in self.suites]
        self.dates = [parsedate_to_datetime(release["Date"]) for release in self.releases]
        self.binaries = [read_index(Packages, suite) for suite in self.suites]
        self.sources = [read_index(Sources, suite) for suite in self.suites]
        logs = [Changelog(path.read_bytes(), strict=True) for path in root.rglob("changelog")]
        self.changelogs = {log.package: log for log in logs}
        self.entries = [entry for log in logs for entry in log]
        self.pages = [json.loads(path.read_bytes()) for path in sorted(root.glob("launchpad/*"))]
        self.tasks = [task for page in self.pages for task in page["entries"]]


def read_index(kind, suite):
    return {
        stanza["Package"]: stanza
        for path in suite.rglob(f"{kind.__name__}.gz")
        for stanza in kind.iter_paragraphs(gzip.decompress(path.read_bytes()), use_apt_pkg=False)
    }


def source_of(binary):
    return binary.get("Source", binary["Package"]).split()[0]


def bug_of(task):
    return int(task["bug_link"].rpartition("/")[2])


def folded(name):
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()


def digests(root):
    return {
        path.relative_to(root): hashlib.sha256(path.read_bytes()).digest()
        for path in root.rglob("*")
        if path.is_file()
    }


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    subprocess.run(command, check=True, cwd=REPOSITORY, env=os.environ | environment)


@pytest.fixture(scope="module")
def sim(tmp_path_factory):
    return Distribution(tmp_path_factory.mktemp("simulation"))


def test_same_seed_gives_the_same_bytes_in_another_environment(sim, tmp_path):
    run_python(
        "from ingest.simulation.write import Path, Scale, write_distribution\n"
        f"write_distribution(Path({str(tmp_path)!r}), Scale.SMALL, {SEED})",
        PYTHONHASHSEED="123",
        TZ="XXX-13",
        LC_ALL="C",
        PYTHONUTF8="0",
    )
    assert digests(tmp_path) == digests(sim.root)


def test_another_seed_differs(sim, tmp_path):
    write_distribution(tmp_path, Scale.SMALL, SEED + 1)
    assert digests(tmp_path) != digests(sim.root)


def test_refuses_to_mix_with_earlier_output(sim):
    with pytest.raises(FileExistsError, match="empty directory"):
        write_distribution(sim.root, Scale.SMALL, SEED + 1)


def test_scales_import_without_numpy():
    run_python("import sys, ingest.simulation.scales; assert 'numpy' not in sys.modules")


def test_progress_counts_up_to_its_total(sim):
    total = sim.progress[0][1]
    assert sim.progress == [(done, total) for done in range(total + 1)]


def test_calendar(sim):
    assert [release["Codename"] for release in sim.releases] == sim.written.releases
    assert sim.written.releases == [f"sim{number:02d}" for number in range(1, 13)]
    gaps = [(later - earlier).days for earlier, later in pairwise(sim.dates)]
    assert 160 < min(gaps) < 181 < 184 < max(gaps) < 200
    assert sim.written.complete_until == date(2024, 12, 10)


def test_uploads_and_bugs_run_up_to_complete_until(sim):
    end = datetime.combine(sim.written.complete_until, time.min, UTC)
    last_upload = max(parsedate_to_datetime(entry.date) for entry in sim.entries)
    last_bug = max(datetime.fromisoformat(task["date_created"]) for task in sim.tasks)
    assert end - timedelta(7) < last_upload < end
    assert end - timedelta(7) < last_bug < end


def test_checksums_match(sim):
    for suite, release in zip(sim.suites, sim.releases, strict=True):
        assert len(release["SHA256"]) == 8
        for row in release["SHA256"]:
            packed = (suite / f"{row['name'].removesuffix('.gz')}.gz").read_bytes()
            content = packed if row["name"].endswith(".gz") else gzip.decompress(packed)
            assert hashlib.sha256(content).hexdigest() == row["sha256"]
            assert len(content) == int(row["size"])


def test_binaries_and_sources_agree(sim):
    for binaries, sources in zip(sim.binaries, sim.sources, strict=True):
        assert {name: source_of(binary) for name, binary in binaries.items()} == {
            binary: name for name in sources for binary in sources[name]["Binary"].split(", ")
        }
    forms = {len(binary.get("Source", "").split()) for binary in sim.binaries[-1].values()}
    assert forms == {0, 1, 2}


def test_graph_has_its_size_a_hub_and_every_kind_of_relation(sim):
    binaries = sim.binaries[-1]
    edges, virtual = set(), set()
    for binary in binaries.values():
        for item in (item for group in binary.relations["depends"] for item in group):
            if item["name"] not in binaries:
                virtual.add(item["name"])
            elif source_of(binary) != source_of(binaries[item["name"]]):
                edges.add((source_of(binary), source_of(binaries[item["name"]])))
    assert (len(sim.sources[-1]), len(edges)) == (SIZES.sources, SIZES.edges)
    dependents = Counter(dependency for _, dependency in edges)
    assert 0.4 < max(dependents.values()) / SIZES.sources < 0.5
    assert virtual == {binary["Provides"] for binary in binaries.values() if "Provides" in binary}
    text = "".join(binary.dump() for binary in binaries.values())
    assert all(mark in text for mark in (" | ", ":any", "(>= ", "Pre-Depends: ", "Provides: "))


def test_packages_come_go_and_return(sim):
    lives = {
        "".join("x" if name in sources else "." for sources in sim.sources)
        for name in sim.changelogs
    }
    for pattern in (r"x+", r"\.+x+", r"x+\.+", r"x+\.+x+"):
        assert any(re.fullmatch(pattern, life) for life in lives), pattern


def test_changelogs_sit_at_their_newest_version_and_hold_every_shipped_one(sim):
    for released, sources in zip(sim.dates, sim.sources, strict=True):
        for name, source in sources.items():
            log = sim.changelogs[name]
            leaf = f"{name}_{str(log.version).rpartition(':')[2]}"
            assert (sim.root / "changelogs" / source["Directory"] / leaf / "changelog").is_file()
            assert parsedate_to_datetime(log[source["Version"]].date) < released


def test_versions_and_dates_rise(sim):
    for log in sim.changelogs.values():
        for newer, older in pairwise(log):
            assert newer.version > older.version
            assert parsedate_to_datetime(newer.date) >= parsedate_to_datetime(older.date)
    assert any(entry.version.epoch for entry in sim.entries)
    assert any("~rc" in str(entry.version) for entry in sim.entries)


def test_some_entries_miss_the_release_that_follows_their_date(sim):
    late = 0
    for released, (sources, following) in zip(sim.dates, pairwise(sim.sources), strict=False):
        for name, source in sources.items():
            for entry in sim.changelogs[name]:
                age = released - parsedate_to_datetime(entry.date)
                if age > timedelta(0) and entry.version > source["Version"]:
                    late += 1
                    assert age < timedelta(30)
                    assert entry.distributions == "unstable"
                    assert entry.version <= following[name]["Version"]
    assert 0.01 < late / len(sim.entries) < 0.06


def test_fixes_name_earlier_bugs_of_the_same_package(sim):
    filed = {(bug_of(task), task["bug_target_name"]): task["date_created"] for task in sim.tasks}
    fixes = [(bug, entry) for entry in sim.entries for bug in entry.lp_bugs_closed]
    assert fixes
    for bug, entry in fixes:
        created = datetime.fromisoformat(filed[bug, f"{entry.package} (Ubuntu)"])
        assert created < parsedate_to_datetime(entry.date)
    assert any(entry.bugs_closed for entry in sim.entries)


def test_signers_are_messy_but_can_be_told_apart(sim):
    signatures = defaultdict(set)
    for entry in sim.entries:
        name, _, address = entry.author.removesuffix(">").partition(" <")
        assert address.endswith(("@example.org", ".example.org"))
        signatures[folded(name)].add((name, address))
    assert signatures.pop("simulated rebuild bot")
    people = [forms for name, forms in signatures.items() if not name.endswith(" team")]
    assert len(people) == SIZES.developers < len(signatures)
    names = [{name for name, _ in forms} for forms in people]
    assert any(len({name.lower() for name in forms}) > 1 for forms in names)
    assert any(name.islower() for forms in names for name in forms)
    hosts = {address.partition("@")[2] for forms in people for _, address in forms}
    assert hosts == {"example.org", "work.example.org", "lists.example.org"}


def test_pages_chain(sim):
    for number, page in enumerate(sim.pages):
        assert (page["start"], page["total_size"]) == (300 * number, len(sim.tasks))
        assert ("next_collection_link" in page) == (page is not sim.pages[-1])


def test_bugs_have_a_heavy_tail(sim):
    assert len({task["self_link"] for task in sim.tasks}) == len(sim.tasks)
    tasks_per_bug = Counter(map(bug_of, sim.tasks))
    assert len(tasks_per_bug) == SIZES.bugs
    assert set(tasks_per_bug.values()) == {1, 2}
    counts = Counter(task["bug_target_name"] for task in sim.tasks)
    assert 0 < counts.pop("ubuntu") < 0.02 * SIZES.bugs
    worst_twentieth = counts.most_common(SIZES.sources // 20)
    assert sum(count for _, count in worst_twentieth) > 0.4 * SIZES.bugs
