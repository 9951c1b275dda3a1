"""Lands the indices of an apt archive in a local directory."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime
from pathlib import Path

from ingest.calendar import known_releases, release_range
from ingest.files import read_unpacked
from ingest.formats.indices import read_packages, read_sources
from ingest.formats.stanzas import read_stanzas
from ingest.landing import Landing, Load, Origin
from warehouse.commands import split_list
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar

# Strongest first, as Release field and hashlib name.
_DIGESTS = {"sha512": "sha512", "sha256": "sha256", "sha1": "sha1", "md5sum": "md5"}
# Quickest to read first.
_INDEX_SUFFIXES = ("", ".gz", ".xz", ".bz2")


@dataclass(frozen=True)
class Suite:
    """What a Release file says."""

    path: Path
    content: bytes
    name: str
    distribution: str | None
    release_date: date
    components: list[str]
    digest_name: str | None
    digests: dict[str, str]


def ingest_archive(
    landing: Landing, mirror: Path, releases: str, components: Sequence[str], architecture: str
) -> None:
    names = _select_releases(mirror, releases)
    with progress_bar("Reading indices") as report:
        for done, name in enumerate(names):
            report(done, len(names))
            suite = read_suite(mirror, name)
            origin = Origin("archive", str(mirror), suite.distribution, suite.distribution)
            with landing.load(origin, mirror, suite.name) as load:
                land_suite(load, suite, components, architecture)


def read_suite(mirror: Path, name: str) -> Suite:
    path = _release_file(mirror, name)
    if not path.is_file():
        held = ", ".join(sorted(file.parent.name for file in mirror.glob("dists/*/Release")))
        raise UserError(f"{path} does not exist. Releases in this mirror: {held or 'none'}.")
    content = read_unpacked(path)
    stanzas = read_stanzas(content, ["origin", "codename", "date", "components", *_DIGESTS], path)
    if len(stanzas) == 0:
        raise UserError(f"{path} is empty.")
    fields = stanzas.to_pylist()[0]
    distribution = (fields["origin"] or "").lower() or None
    codename = fields["codename"] or name
    if name.startswith(f"{codename}-"):
        raise UserError(f"{name} holds only the updates to {codename}. Load {codename} itself.")
    digest_field = next((field for field in _DIGESTS if fields[field]), "")
    rows = map(str.split, fields.get(digest_field, "").splitlines())
    return Suite(
        path,
        content,
        codename,
        distribution,
        _release_date(path, distribution, codename, fields["date"]),
        (fields["components"] or "").split(),
        _DIGESTS.get(digest_field),
        {row[-1]: row[0].lower() for row in rows if row},
    )


def land_suite(load: Load, suite: Suite, components: Sequence[str], architecture: str) -> None:
    load.record_file(suite.path, suite.content)
    load.add_rows("releases", [(suite.name, suite.release_date, None)])
    load.add_rows("snapshots", [(suite.name, suite.release_date, True)])
    for component in components:
        packages = f"{component}/binary-{architecture}/Packages"
        for table, index, read in (
            ("binaries", packages, read_packages),
            ("source_packages", f"{component}/source/Sources", read_sources),
        ):
            path = _find_index(suite, index)
            if path:
                content = read_unpacked(path)
                name = load.record_file(path, content)
                rows = read(content, path)
                load.add_table(
                    table, rows, file_name=name, snapshot=suite.name, component=component
                )
            # Sources is optional: Packages names each binary's source and its version.
            elif index == packages:
                raise UserError(
                    f"{suite.path.parent / index} does not exist, plain or compressed. "
                    f"Release lists the components {', '.join(suite.components) or '(none)'}."
                )


def _select_releases(mirror: Path, releases: str) -> list[str]:
    first, is_range, last = releases.lower().partition("..")
    if not is_range:
        if names := split_list(first):
            return names
        raise UserError("--releases names no release. Write A..B or a,b.")
    wanted = release_range(first.strip(), last.strip())
    # Both ends must be there, so that a wrong mirror is an error and not a short load.
    missing = [name for name in wanted[1:-1] if not _release_file(mirror, name).is_file()]
    if missing:
        note(f"Not in {mirror}, so not loaded: {', '.join(missing)}.")
    return [name for name in wanted if name not in missing]


def _release_file(mirror: Path, name: str) -> Path:
    return mirror / "dists" / name / "Release"


def _release_date(path: Path, distribution: str | None, name: str, date_text: str | None) -> date:
    # Release's own date moves whenever the suite is published again.
    if known := known_releases().get(distribution or "", {}).get(name):
        return known
    try:
        return parsedate_to_datetime(date_text or "").date()
    except ValueError:
        raise UserError(
            f"{path}: {name} is not in the release calendar, and its Date field "
            f"({date_text!r}) cannot be read."
        ) from None


def _find_index(suite: Suite, index: str) -> Path | None:
    """The first form of an index that exists and, where Release has checksums, matches its own."""
    present = [
        name
        for suffix in _INDEX_SUFFIXES
        if (suite.path.parent / (name := index + suffix)).is_file()
    ]
    if not present:
        return None
    name = next((name for name in present if name in suite.digests), present[0])
    path = suite.path.parent / name
    if suite.digest_name:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, suite.digest_name).hexdigest()
        if digest != suite.digests.get(name):
            raise UserError(
                f"{path} does not match a {suite.digest_name} checksum in {suite.path}. "
                "The file is damaged, or the mirror was copied while it changed."
            )
    return path
