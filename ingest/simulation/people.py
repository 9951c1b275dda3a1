"""Teams and developers: who they are, and when they are around."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import Flags, Floats, Ints, chance, draw
from ingest.simulation.names import distinct_words, short_words
from ingest.simulation.scales import Sizes

DEVELOPERS_PER_TEAM = 20
MIN_TEAMS = 8
DEVELOPERS_PER_PROLIFIC = 600
FOUNDER_SHARE = 0.25
RETIREMENT_RATE = 0.09  # Per cycle.
ACCENTED_SHARE = 0.12
ACCENTS = str.maketrans("aeiou", "áéíöü")
ZONE_MINUTES = (-480, -300, -210, -180, 0, 60, 60, 120, 330, 540, 780)


@dataclass(frozen=True)
class Teams:
    names: list[str]
    addresses: list[str]
    weight: Floats  # A team's share of the packages and of the people.

    def signature(self, team: int) -> str:
        return f"{self.names[team]} <{self.addresses[team]}>"


@dataclass(frozen=True)
class People:
    names: list[str]
    ascii_names: list[str]
    logins: list[str]
    team: Ints
    joins: Ints  # The first cycle in which they upload.
    retires: Ints  # The first cycle in which they no longer do.
    energy: Floats
    is_prolific: Flags  # The few who upload all over the archive.
    zone_minutes: Ints

    def signature(self, person: int) -> str:
        return f"{self.names[person]} <{self.address(person)}>"

    def address(self, person: int) -> str:
        return f"{self.logins[person]}@example.org"

    def active(self, cycle: int) -> Flags:
        return (self.joins <= cycle) & (cycle < self.retires)


def make_teams(rng: Generator, sizes: Sizes) -> Teams:
    count = max(MIN_TEAMS, sizes.developers // DEVELOPERS_PER_TEAM)
    words = distinct_words(rng, count)
    return Teams(
        names=[f"{word.title()} Team" for word in words],
        addresses=[f"{word}-team@lists.example.org" for word in words],
        weight=1 / np.sqrt(np.arange(1, count + 1)),
    )


def make_people(rng: Generator, sizes: Sizes, teams: Teams) -> People:
    count = sizes.developers
    given, family = short_words(rng, count), distinct_words(rng, count)
    ascii_names = [f"{first} {last}".title() for first, last in zip(given, family, strict=True)]
    is_prolific = np.arange(count) < max(2, count // DEVELOPERS_PER_PROLIFIC)
    is_founder = is_prolific | chance(rng, FOUNDER_SHARE, count)
    joins = np.where(is_founder, 0, rng.integers(1, sizes.releases, count))
    stays = np.where(is_prolific, sizes.releases + 1, rng.geometric(RETIREMENT_RATE, count))
    return People(
        names=[
            name[:-1] + name[-1].translate(ACCENTS) if is_accented else name
            for name, is_accented in zip(
                ascii_names, chance(rng, ACCENTED_SHARE, count), strict=True
            )
        ],
        ascii_names=ascii_names,
        logins=family,
        team=draw(rng, teams.weight, count),
        joins=joins,
        retires=joins + stays,
        energy=rng.lognormal(0, 1.2, count),
        is_prolific=is_prolific,
        zone_minutes=rng.choice(ZONE_MINUTES, count),
    )
