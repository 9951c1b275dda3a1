"""Source packages: their names, binaries, teams and lifetimes."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import Flags, Floats, Ints, chance, draw
from ingest.simulation.names import distinct_words
from ingest.simulation.people import Teams
from ingest.simulation.scales import Sizes


@dataclass(frozen=True)
class Family:
    section: str
    source: str
    binaries: tuple[str, ...]  # Other packages depend on the first.


# Each team keeps one family. The first team's is that of the hub.
FAMILIES = (
    Family("libs", "lib{}", ("lib{}1", "lib{}-dev", "lib{}-doc")),
    Family("utils", "{}", ("{}", "{}-data", "{}-doc")),
    Family("python", "python-{}", ("python3-{}", "python-{}-doc")),
    Family("perl", "lib{}-perl", ("lib{}-perl",)),
    Family("net", "{}d", ("{}d", "{}d-client", "{}d-common")),
    Family("javascript", "node-{}", ("node-{}",)),
    Family("ruby", "ruby-{}", ("ruby-{}", "ruby-{}-doc")),
    Family("golang", "golang-{}", ("golang-{}-dev",)),
)
HUB = 0  # The package that plays the C library.
CORE_SHARE = 0.02  # The most popular packages, which are in every release.
MAIN_SHARE = 0.12
FOUNDING_SHARE = 0.35
REMOVED_SHARE = 0.07
RESTORED_SHARE = 0.03
LONGEST_ABSENCE = 3
TEAM_MAINTAINED_SHARE = 0.65


@dataclass(frozen=True)
class Packages:
    """Every source there ever was, in order of falling popularity."""

    names: list[str]
    binaries: list[list[str]]
    sections: list[str]
    components: list[str]
    team: Ints
    is_team_maintained: Flags
    present: Flags  # By cycle, then package.
    popularity: Floats
    log_size: Floats
    trouble: Floats  # A lasting trait that draws both bugs and uploads.

    def __len__(self) -> int:
        return len(self.names)

    def pool_directory(self, package: int) -> str:
        name = self.names[package]
        prefix = name[:4] if name.startswith("lib") else name[0]
        return f"pool/{self.components[package]}/{prefix}/{name}"


def make_packages(rng: Generator, sizes: Sizes, teams: Teams) -> Packages:
    count = round(sizes.sources * (1 + REMOVED_SHARE))
    rank = np.arange(1, count + 1)
    team = draw(rng, teams.weight, count)
    team[HUB] = 0
    families = [FAMILIES[index] for index in (team % len(FAMILIES)).tolist()]
    words = distinct_words(rng, count)
    binary_counts = rng.geometric(0.5, count).tolist()
    prominence = np.log(count / rank) - 1  # Averages zero.
    return Packages(
        names=[family.source.format(word) for family, word in zip(families, words, strict=True)],
        binaries=[
            [pattern.format(word) for pattern in family.binaries[:kept]]
            for family, word, kept in zip(families, words, binary_counts, strict=True)
        ],
        sections=[family.section for family in families],
        components=["main" if place <= MAIN_SHARE * count else "universe" for place in rank],
        team=team,
        is_team_maintained=chance(rng, TEAM_MAINTAINED_SHARE, count),
        present=_presence(rng, sizes, count),
        popularity=np.power(rank, -0.9, dtype=np.float64),
        log_size=rng.normal(12 + 0.3 * prominence, 1.4),
        trouble=rng.normal(0.35 * prominence, 0.9),
    )


def _presence(rng: Generator, sizes: Sizes, count: int) -> Flags:
    """Exactly `sizes.sources` packages reach the last release."""
    last = sizes.releases - 1
    core = round(CORE_SHARE * count)
    added = np.where(chance(rng, FOUNDING_SHARE, count), 0, rng.integers(1, last + 1, count))
    added[:core] = 0

    candidates = core + rng.permutation(np.flatnonzero(added[core:] < last - 1))
    gone_for_good = count - sizes.sources
    removed = candidates[:gone_for_good]
    restored = candidates[gone_for_good:][: round(RESTORED_SHARE * count)]
    leaves, returns = np.full((2, count), last + 2)
    leaves[removed] = rng.integers(added[removed] + 1, last + 1)
    leaves[restored] = rng.integers(added[restored] + 1, last)
    absence = rng.integers(1, LONGEST_ABSENCE + 1, len(restored))
    returns[restored] = np.minimum(leaves[restored] + absence, last)

    cycle = np.arange(sizes.releases + 1)[:, np.newaxis]
    present: Flags = (added <= cycle) & ((cycle < leaves) | (returns <= cycle))
    return present
