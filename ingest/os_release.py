"""Tells which distribution an installed system is, and on which day it was released."""

import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ingest.calendar import debian_codenames, known_releases
from ingest.files import as_text, read_unpacked
from ingest.landing import utc_now
from ingest.rooted import find_file

_RELEASE_FILES = ("etc/lsb-release", "usr/lib/os-release", "etc/os-release")
_SETTING = re.compile(r"""^(\w+)=["']?([^"'\r\n]*)""", re.M)
_UNRELEASED = re.compile(r"\b(?:sid|testing|unstable|development branch)\b")
# Other derivatives number their releases in their own way.
_NUMBERED_AS_DEBIAN = ("debian", "raspbian")


class Identity(NamedTuple):
    distribution: str | None
    codename: str | None = None
    # None for a system that is still in development, or that the calendar does not know.
    release_date: date | None = None


def identify(root: Path) -> Identity:
    """A derivative of Ubuntu, or of a stable Debian, counts as its base."""
    settings: dict[str, str] = {}
    for name in _RELEASE_FILES:
        settings |= dict(_SETTING.findall(_read(root, name)))
    distribution = settings.get("id") or settings.get("distrib_id")
    codename = settings.get("version_codename") or settings.get("distrib_codename")
    title = settings.get("pretty_name") or settings.get("distrib_description", "")
    if distribution == "ubuntu" or "ubuntu_codename" in settings:
        codename = settings.get("ubuntu_codename") or codename
        is_released = not _UNRELEASED.search(title)
        return Identity("ubuntu", codename, _day_of("ubuntu", codename) if is_released else None)

    debian_version = _read(root, "etc/debian_version").strip()
    # Testing's codename is that of the coming release, which may have come out since.
    if _UNRELEASED.search(f"{debian_version} {title}"):
        return Identity(distribution)
    names = [
        _debian_codename(debian_version),
        settings.get("debian_codename"),
        codename,
        *re.findall(r"\((\w+)\)", settings.get("version", "")),
    ]
    if distribution in _NUMBERED_AS_DEBIAN:
        names += [_debian_codename(settings.get(key, "")) for key in ("version_id", "version")]
    for base in names:
        if release_date := _day_of("debian", base):
            return Identity("debian", base, release_date)
    return Identity(distribution, codename)


def _read(root: Path, name: str) -> str:
    path = find_file(root, name)
    return as_text(read_unpacked(path)).lower() if path else ""


def _debian_codename(version: str) -> str | None:
    """3.1 was a release of its own, but 9.4 is an update of 9."""
    number = re.match(r"(\d+)(?:\.\d+)?", version)
    codenames = debian_codenames()
    return codenames.get(number[0]) or codenames.get(number[1]) if number else None


def _day_of(distribution: str, codename: str | None) -> date | None:
    day = known_releases()[distribution].get(codename or "")
    return day if day and day <= utc_now().date() else None
