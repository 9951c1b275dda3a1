"""Lands an installed Debian or Ubuntu system: dpkg's status file and the changelogs."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path

from ingest.calendar import calendar_overrides, known_releases
from ingest.changelogs.files import MAX_CHANGELOG_BYTES, ChangelogFile, land_changelogs
from ingest.files import as_text, read_unpacked
from ingest.formats.indices import read_status
from ingest.landing import Landing, Load, Origin, utc_now
from ingest.rooted import find_file
from warehouse.errors import UserError
from warehouse.terminal import progress_bar

_STATUS = "var/lib/dpkg/status"
_DOCS = "usr/share/doc"
# Where there is no changelog.Debian the package is native, and the plain name is Debian's too.
_CHANGELOG_NAMES = ("changelog.Debian.gz", "changelog.Debian", "changelog.gz", "changelog")
_RELEASE_FILES = ("etc/lsb-release", "usr/lib/os-release", "etc/os-release")
_SETTING = re.compile(r"""^(\w+)=["']?([^"'\r\n]*)""", re.M)


def ingest_system(landing: Landing, root: Path, complete_until: date | None = None) -> None:
    status = find_file(root, _STATUS)
    if status is None:
        raise UserError(f"{root / _STATUS} does not exist. --root takes a Debian or Ubuntu system.")
    content = read_unpacked(status)
    binaries, removed = read_status(content, status)
    if not len(binaries):
        raise UserError(f"{status} lists no installed package.")
    distribution, codename = _identify(root)
    release_date = known_releases()["ubuntu"].get(codename) if distribution == "ubuntu" else None

    origin = Origin("system", str(root), distribution, "ubuntu" if release_date else "half_years")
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
        newest_upload = _land_changelogs(load, root, sources)

        until = _complete_until(release_date, newest_upload)
        if newest_upload:
            load.cover("uploads", None, complete_until or until)
        frozen_date = known_releases()["debian"].get(codename)
        if frozen_date and frozen_date < (complete_until or until):
            landing.notes.append(
                f"Since {frozen_date} this system has had only {codename}'s stable updates, so the "
                "counts after that day, and the forecast, are of those. For Debian's development "
                f"up to then, add --complete-until {frozen_date}."
            )
        snapshot = codename if release_date else "installed"
        load.add_rows("snapshots", [(snapshot, release_date or until, False)])
        load.add_table("binaries", binaries, file_name=name, snapshot=snapshot)


def _identify(root: Path) -> tuple[str | None, str]:
    """The distribution and its release. A derivative of Ubuntu counts as its base."""
    settings: dict[str, str] = {}
    for name in _RELEASE_FILES:
        if path := find_file(root, name):
            settings |= dict(_SETTING.findall(as_text(read_unpacked(path)).lower()))
    if "ubuntu_codename" in settings:
        return "ubuntu", settings["ubuntu_codename"]
    return (
        settings.get("id") or settings.get("distrib_id"),
        settings.get("version_codename") or settings.get("distrib_codename", ""),
    )


def _complete_until(release_date: date | None, newest_upload: datetime | None) -> date:
    today = utc_now().date()
    # After its release day an Ubuntu system gets stable updates only. The next
    # release's uploads never reach it, so that time is unknown, not quiet.
    if release_date and release_date <= today:
        return release_date
    return newest_upload.date() + timedelta(days=1) if newest_upload else today


def _land_changelogs(load: Load, root: Path, sources: dict[str, list[str]]) -> datetime | None:
    """Land each source's distinct changelogs, and return the time of the newest upload."""
    with progress_bar("Reading changelogs") as report:

        def files() -> Iterator[ChangelogFile]:
            for done, (source, binary_names) in enumerate(sorted(sources.items())):
                report(done, len(sources))
                for path, content in _distinct_changelogs(load, root, source, binary_names):
                    yield ChangelogFile(source, path, content)

        top_times = land_changelogs(load, files(), sources)
    # A mistyped year further down, or in the future, proves nothing.
    return max((time for time in top_times if time <= load.loaded_at), default=None)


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
