"""Writes one Debian changelog per source, laid out like Ubuntu's changelog host."""

from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from email.utils import format_datetime
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ingest.simulation.arrays import chance, draw, run_starts
from ingest.simulation.signatures import BOT, draw_signatures
from ingest.simulation.timeline import release_name
from ingest.simulation.versions import without_epoch
from ingest.simulation.world import World

URGENCIES = {"low": 0.44, "medium": 0.48, "high": 0.07, "critical": 0.007, "emergency": 0.003}
CHANGES = (
    "Refresh the patches.",
    "Fix the build with the new compiler.",
    "Tighten the dependencies.",
    "Run the test suite during the build.",
    "Update the copyright file.",
)
SYNCED_SHARE = 0.2  # These say `unstable` yet ship on time, so the field gives nothing away.
CO_AUTHOR_SHARE = 0.35  # Of the uploads that someone other than the owner signs.
CLOSES_SHARE = 0.12
FIRST_DEBIAN_BUG = 5_000_001  # Clear of the tracker's numbers at every scale.


def write_changelogs(directory: Path, world: World, rng: Generator) -> None:
    packages, entries = world.packages, _entries(world, rng)
    counts = np.bincount(world.uploads.package)
    for package, newest in enumerate((np.cumsum(counts) - 1).tolist()):
        leaf = f"{packages.names[package]}_{without_epoch(world.versions.text[newest])}"
        folder = directory / packages.pool_directory(package) / leaf
        folder.mkdir(parents=True)
        oldest_first = list(islice(entries, counts[package]))
        (folder / "changelog").write_bytes("\n".join(reversed(oldest_first)).encode())


def _entries(world: World, rng: Generator) -> Iterator[str]:
    """The text of each upload's entry, in the order of the uploads."""
    uploads, people, count = world.uploads, world.people, len(world.uploads)
    signatures = draw_signatures(rng, world)
    urgency_names, urgency = list(URGENCIES), draw(rng, list(URGENCIES.values()), count)
    change = rng.integers(len(CHANGES), size=count)
    is_first = run_starts(uploads.package)
    is_synced = uploads.is_late | chance(rng, SYNCED_SHARE, count)
    has_co_author = (uploads.signer != uploads.owner) & chance(rng, CO_AUTHOR_SHARE, count)
    closes_debian_bug = chance(rng, CLOSES_SHARE, count)
    zones = [timezone(timedelta(minutes=minutes)) for minutes in people.zone_minutes.tolist()]

    for row, signature in enumerate(signatures):
        if is_first[row]:
            body = "  * Initial release.\n"
        elif uploads.is_new_upstream[row]:
            body = "  * New upstream version.\n"
        elif signature == BOT:
            body = "  * Rebuild against the current libraries.\n"
        else:
            body = f"  * {CHANGES[change[row]]}\n"
        if closes_debian_bug[row]:
            body += f"  * Correct the manual page. Closes: #{FIRST_DEBIAN_BUG + row}\n"
        body += _fix_item(world, row)
        if has_co_author[row]:
            owner, signer = people.names[uploads.owner[row]], signature.partition(" <")[0]
            body = f"  [ {owner} ]\n  * Tidy the packaging.\n\n  [ {signer} ]\n{body}"

        name = world.packages.names[uploads.package[row]]
        target = "unstable" if is_synced[row] else release_name(uploads.cycle.item(row))
        signed_at = datetime.fromtimestamp(uploads.time.item(row), zones[uploads.signer[row]])
        yield (
            f"{name} ({world.versions.text[row]}) {target}; urgency={urgency_names[urgency[row]]}\n"
            f"\n{body}\n"
            f" -- {signature}  {format_datetime(signed_at)}\n"
        )


def _fix_item(world: World, upload: int) -> str:
    start, stop = world.fixes.start[upload], world.fixes.stop[upload]
    if start == stop:
        return ""
    references = ", ".join(f"#{bug}" for bug in world.fixes.bugs[start:stop].tolist())
    return f"  * Fix what users reported. (LP: {references})\n"
