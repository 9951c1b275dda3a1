"""Lands an installed Debian or Ubuntu system: dpkg's status file and the changelogs."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from ingest.calendar import calendar_overrides, known_releases
from ingest.changelogs.files import MAX_CHANGELOG_BYTES, ChangelogFile, land_changelogs
from ingest.files import read_unpacked
from ingest.formats.indices import read_status
from ingest.landing import Landing, Load, Origin
from ingest.os_release import identify
from ingest.rooted import find_file
from warehouse.errors import UserError
from warehouse.terminal import progress_bar

_STATUS = "var/lib/dpkg/status"
_DOCS = "usr/share/doc"
# Where there is no changelog.Debian the package is native, and the plain name is Debian's too.
_CHANGELOG_NAMES = ("changelog.Debian.gz", "changelog.Debian", "changelog.gz", "changelog")
_TODAYS_PICTURE = {
    "ubuntu": "run `distrocast run ubuntu`",
    "debian": "give --root a system of testing or unstable",
}


def ingest_system(landing: Landing, root: Path, complete_until: date | None = None) -> None:
    status = find_file(root, _STATUS)
    if status is None:
        raise UserError(f"{root / _STATUS} does not exist. --root takes a Debian or Ubuntu system.")
    content = read_unpacked(status)
    binaries, removed = read_status(content, status)
    if not len(binaries):
        raise UserError(f"{status} lists no installed package.")
    distribution, codename, release_date = identify(root)
    # Debian's releases are too far apart to serve as a calendar.
    is_on_calendar = distribution == "ubuntu" and codename in known_releases()["ubuntu"]

    origin = Origin("system", str(root), distribution, "ubuntu" if is_on_calendar else "half_years")
    with landing.load(origin, root) as load:
        name = load.record_file(status, content)
        load.add_rows("calendar", list(calendar_overrides()))
        for stanza in removed.to_pylist():
            load.reject(
                status, stanza["line_number"], stanza["package"], "not_installed", stanza["status"]
            )
        sources: dict[str, list[str]] = defaultdict(list)
        for binary in binaries.select(["package", "binary_name"]).to_pylist():
            sources[binary["package"]].append(binary["binary_name"])
        # After its release day a system gets stable updates only. The next
        # release's uploads never reach it, so that time is unknown, not quiet.
        if _land_changelogs(load, root, sources):
            load.cover("uploads", None, complete_until or release_date)
        snapshot = codename or "installed"
        load.add_rows("snapshots", [(snapshot, release_date, False)])
        load.add_table("binaries", binaries, file_name=name, snapshot=snapshot)
    if distribution and release_date and not complete_until:
        landing.notes.append(
            f"This system speaks for {release_date}, the day that {codename} was released: it has "
            f"seen no development since. For today's picture, {_TODAYS_PICTURE[distribution]}."
        )


def _land_changelogs(load: Load, root: Path, sources: dict[str, list[str]]) -> int:
    """Land each source's distinct changelogs, and return how many had entries."""
    with progress_bar("Reading changelogs") as report:

        def files() -> Iterator[ChangelogFile]:
            for done, (source, binary_names) in enumerate(sorted(sources.items())):
                report(done, len(sources))
                for path, content in _distinct_changelogs(load, root, source, binary_names):
                    yield ChangelogFile(source, path, content)

        return land_changelogs(load, files(), sources)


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
        load.reject(root / _STATUS, None, source, "no_changelog", f"none under {_DOCS}")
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
