"""The names and addresses on changelog entries, with the mess that real ones have."""

from enum import IntEnum

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import chance, draw
from ingest.simulation.world import World

BOT = "Simulated Rebuild Bot <rebuild-bot@example.org>"
BOT_SHARE = 0.015
TEAM_SHARE = 0.005
HABIT_RATE = 0.3  # How often someone with an odd way of signing uses it.


class Style(IntEnum):
    USUAL = 0
    SECOND_ADDRESS = 1
    OTHER_CASE = 2
    TEAM_ADDRESS = 3
    NO_ACCENTS = 4
    TEAM = 5
    BOT = 6


HABIT_WEIGHTS = (0.80, 0.10, 0.05, 0.05)  # For the first four styles.


def draw_signatures(rng: Generator, world: World) -> list[str]:
    """`Name <address>` for each upload."""
    people, uploads = world.people, world.uploads
    habit = draw(rng, HABIT_WEIGHTS, len(people.names))
    habit[np.not_equal(people.names, people.ascii_names)] = Style.NO_ACCENTS
    style = np.where(chance(rng, HABIT_RATE, len(uploads)), habit[uploads.signer], Style.USUAL)
    style[chance(rng, TEAM_SHARE, len(uploads))] = Style.TEAM
    style[chance(rng, BOT_SHARE, len(uploads)) & ~uploads.is_new_upstream] = Style.BOT
    style[uploads.is_debut] = Style.USUAL  # Nobody is lost behind a team or the bot.

    usual = [people.signature(person) for person in range(len(people.names))]
    signatures = [usual[person] for person in uploads.signer.tolist()]
    for row in np.flatnonzero(style != Style.USUAL).tolist():
        signatures[row] = _signature(world, row, Style(style[row]))
    return signatures


def _signature(world: World, upload: int, style: Style) -> str:
    people, person = world.people, world.uploads.signer[upload]
    name, address = people.names[person], people.address(person)
    match style:
        case Style.SECOND_ADDRESS:
            address = f"{people.logins[person]}@work.example.org"
        case Style.OTHER_CASE:
            name, address = name.lower(), address.capitalize()
        case Style.TEAM_ADDRESS:
            address = world.teams.addresses[people.team[person]]
        case Style.NO_ACCENTS:
            name = people.ascii_names[person]
        case Style.TEAM:
            return world.teams.signature(world.packages.team[world.uploads.package[upload]])
        case Style.BOT:
            return BOT
    return f"{name} <{address}>"
