"""Lands an installed Debian or Ubuntu system: dpkg's status file and the changelogs."""

import hashlib
import shlex
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from ingest.calendar import calendar_overrides, known_releases
from ingest.changelogs.files import MAX_CHANGELOG_BYTES, ChangelogFile, land_batches, parse_batches
from ingest.files import read_unpacked
from ingest.installed import STATUS, find_apk_database, read_status_files
from ingest.landing import Landing, Load, Origin
from ingest.os_release import identify
from ingest.rooted import find_file
from ingest.tar_roots import opened_root
from warehouse.connection import fetch_value, reading
from warehouse.errors import UserError
from warehouse.terminal import progress_bar

_DOCS = "usr/share/doc"
# Where there is no changelog.Debian the package is native, and the plain name is Debian's too.
_CHANGELOG_NAMES = ("changelog.Debian.gz", "changelog.Debian", "changelog.gz", "changelog")


def ingest_system(landing: Landing, location: Path, complete_until: date | None = None) -> None:
    with opened_root(location) as root:
        _ingest_root(landing, root, location, complete_until)


def refuse_bare_system() -> None:
    """Spares a build that could answer nothing."""
    query = "select bool_and(source = 'system') and not exists (from raw.coverage) from raw.loads"
    with reading() as connection:
        if fetch_value(connection, query):
            raise UserError("A system with no changelogs gives nothing to forecast from.")


def _advice(distribution: str | None, location: Path) -> str:
    source = distribution if distribution in ("debian", "ubuntu") else "git REPO"
    root = "" if location == Path("/") else f" --root {shlex.quote(str(location))}"
    return f"`distrocast run {source} --installed{root}`"


def _ingest_root(landing: Landing, root: Path, location: Path, complete_until: date | None) -> None:
    files = read_status_files(root)
    if not any(len(file.stanzas.rows) for file in files):
        if find_apk_database(root):
            raise UserError(
                f"{root} uses apk, whose packages have no changelogs. Load a clone of their "
                f"recipes, and narrow the answers to this system: {_advice(None, root)}."
            )
        if files:
            raise UserError(f"{files[0].path} lists no installed package.")
        raise UserError(f"{root / STATUS} does not exist. --root takes a Debian or Ubuntu system.")
    distribution, codename, release_date = identify(root)
    # Debian's releases are too far apart to serve as a calendar.
    is_on_calendar = distribution == "ubuntu" and codename in known_releases()["ubuntu"]

    calendar = "ubuntu" if is_on_calendar else "half_years"
    with landing.load(Origin("system", str(location), distribution, calendar), root) as load:
        load.add_rows("calendar", list(calendar_overrides()))
        snapshot = codename or "installed"
        load.add_rows("snapshots", [(snapshot, release_date, False)])
        sources: dict[str, list[str]] = defaultdict(list)
        for path, content, (binaries, problems) in files:
            name = load.record_file(path, content)
            load.add_table("binaries", binaries, file_name=name, snapshot=snapshot)
            for problem in problems:
                load.reject(path, *problem)
            for binary in binaries.select(["package", "binary_name"]).to_pylist():
                sources[binary["package"]].append(binary["binary_name"])
        # After its release day a system gets stable updates only. The next
        # release's uploads never reach it, so that time is unknown, not quiet.
        if has_changelogs := _land_changelogs(load, root, sources):
            load.cover("uploads", None, complete_until or release_date)
    if not has_changelogs:
        landing.notes.append(
            f"{location} has no changelogs under {_DOCS}, as is usual for a slim image, so it "
            "shows no uploads, people or fixes. Load its distribution, and narrow the answers to "
            f"this system: {_advice(distribution, location)}."
        )
    elif release_date and not complete_until:
        landing.notes.append(
            f"This system speaks for {release_date}, the day that {codename} was released: it has "
            f"seen no development since. For today's picture: {_advice(distribution, location)}."
        )


def _land_changelogs(load: Load, root: Path, sources: dict[str, list[str]]) -> int:
    """Land each source's distinct changelogs, and return how many had entries."""
    with progress_bar("Reading changelogs") as report:

        def files() -> Iterator[ChangelogFile]:
            for done, (source, binary_names) in enumerate(sorted(sources.items())):
                report(done, len(sources))
                for path, content in _distinct_changelogs(load, root, source, binary_names):
                    yield ChangelogFile(source, path, content)

        return land_batches(load, parse_batches(files()), sources)


def _distinct_changelogs(
    load: Load, root: Path, source: str, binary_names: list[str]
) -> list[tuple[Path, bytes]]:
    """A source's binaries link to one changelog or ship copies of it."""
    paths = set()
    for binary_name in binary_names:
        found = (find_file(root, f"{_DOCS}/{binary_name}/{name}") for name in _CHANGELOG_NAMES)
        try:
            if path := next(filter(None, found), None):
                paths.add(path)
        except OSError as error:
            load.reject(root / _DOCS, None, source, "unreadable_file", str(error))
    if not paths:
        load.reject(root / STATUS, None, source, "no_changelog", f"none under {_DOCS}")
    by_digest: dict[bytes, tuple[Path, bytes]] = {}
    for path in sorted(paths):
        try:
            content = read_unpacked(path, MAX_CHANGELOG_BYTES)
        except UserError as error:
            # One damaged file leaves one package unknown; it need not stop the rest.
            load.reject(path, None, source, "unreadable_file", str(error))
        else:
            by_digest.setdefault(hashlib.sha256(content).digest(), (path, content))
    return list(by_digest.values())
