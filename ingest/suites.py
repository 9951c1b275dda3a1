"""Reads a Release file, and finds the indices that match it."""

import hashlib
import re
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime
from pathlib import Path
from urllib.parse import quote

from ingest.calendar import known_releases
from ingest.files import read_unpacked
from ingest.formats.stanzas import read_stanzas
from ingest.landing import utc_now
from warehouse.errors import UserError

# Old releases have only the first, and some newer archives only the second.
RELEASE_FILES = ("Release", "InRelease")
# A flat repository has one of these at its top.
FLAT_FILES = (*RELEASE_FILES, "Packages", "Packages.gz", "Packages.xz")
# Ubuntu's archive keeps this name for whichever series is in development.
DEVEL = "devel"
_DEBIAN_UNRELEASED = {"testing", "unstable", "sid", "experimental"}
# Quickest to read first.
INDEX_SUFFIXES = ("", ".gz", ".xz", ".bz2")
# Strongest first, as Release field and hashlib name.
_DIGESTS = {"sha512": "sha512", "sha256": "sha256", "sha1": "sha1", "md5sum": "md5"}
_POCKET = re.compile(r"(.+?)-(?:security|updates|proposed|backports)\b")
_CLEAR_SIGNED = re.compile(
    rb"-----BEGIN PGP SIGNED MESSAGE-----.*?\n\r?\n(.*?)\n-----BEGIN PGP SIGNATURE", re.S
)


@dataclass(frozen=True)
class Suite:
    """What a Release file says."""

    path: Path
    content: bytes
    name: str
    distribution: str | None
    # None for an Ubuntu series in development.
    release_date: date | None
    components: list[str]
    architectures: list[str]
    # Whether each architecture's index also has the packages that are for all of them.
    repeats_all: bool
    digest_name: str | None
    digests: dict[str, str]
    has_by_hash: bool
    # An apt pattern for the address of changelogs, or `no`.
    changelogs: str | None

    def matches(self, name: str, content: bytes) -> bool:
        """Whether an index has its listed checksum, if Release lists any."""
        return not self.digest_name or (
            hashlib.new(self.digest_name, content).hexdigest() == self.digests.get(name)
        )

    def by_hash(self, name: str) -> str | None:
        """Where a mirror keeps an index even after it publishes the next one, if anywhere."""
        if not self.has_by_hash or self.digest_name not in ("sha256", "sha512"):
            return None
        folder = name.rpartition("/")[0]
        return f"{folder}/by-hash/{self.digest_name.upper()}/{quote(self.digests[name], safe='')}"

    def package_indices(self, component: str, architecture: str) -> list[str]:
        """The first must exist. A second has the packages that are for all architectures."""
        own, shared = (f"{component}/binary-{name}/Packages" for name in (architecture, "all"))
        if architecture == "all" or self.architectures == ["all"]:
            return [shared]
        is_listed = any(shared + suffix in self.digests for suffix in INDEX_SUFFIXES)
        may_exist = is_listed or (not self.digests and "all" in self.architectures)
        return [own, shared] if may_exist and not self.repeats_all else [own]

    def mismatch(self, place: object) -> UserError:
        return UserError(
            f"{place} does not match a {self.digest_name} checksum in its Release file. "
            "The file is damaged, or the mirror changed while it was copied."
        )

    def absence(self, place: object) -> str:
        return (
            f"{place} does not exist, plain or compressed. "
            f"Release lists the components {', '.join(self.components) or '(none)'} "
            f"and the architectures {', '.join(self.architectures) or '(none)'}."
        )


def sources_index(component: str) -> str:
    """It is optional: Packages names each source and its version."""
    return f"{component}/source/Sources"


def flat_repository(place: object) -> UserError:
    return UserError(
        f"{place} is a flat repository, or a folder inside an archive. A flat repository has no "
        "dated releases, so it cannot be loaded. --mirror takes the folder that holds dists/."
    )


def release_file(mirror: Path, name: str) -> Path | None:
    paths = (mirror / "dists" / name / file for file in RELEASE_FILES)
    return next(filter(Path.is_file, paths), None)


def read_suite(mirror: Path, name: str) -> Suite:
    if path := release_file(mirror, name):
        return parse_suite(read_unpacked(path), path, name)
    if any((mirror / file).is_file() for file in FLAT_FILES):
        raise flat_repository(mirror)
    held = ", ".join(sorted({file.parent.name for file in mirror.glob("dists/*/*Release")}))
    raise UserError(
        f"{mirror}/dists/{name}/Release does not exist. Releases in this mirror: {held or 'none'}."
    )


def parse_suite(content: bytes, path: Path, name: str) -> Suite:
    signed = _CLEAR_SIGNED.match(content)
    wanted = ["origin", "suite", "codename", "date", "components", "acquire-by-hash", "changelogs"]
    wanted += ["architectures", "no-support-for-architecture-all"]
    stanzas = read_stanzas(signed[1] if signed else content, [*wanted, *_DIGESTS])
    if len(stanzas) == 0:
        raise UserError(f"{path} is empty.")
    fields = stanzas.to_pylist()[0]
    if fields["fault"]:
        raise UserError(f"{path}, {fields['fault']}")
    distribution = (fields["origin"] or "").lower() or None
    codename = fields["codename"] or name
    if pocket := _POCKET.match(name):
        raise UserError(f"{name} holds only the updates to {pocket[1]}. Load {pocket[1]} itself.")
    digest_field = next((field for field in _DIGESTS if fields[field]), "")
    rows = map(str.split, fields.get(digest_field, "").splitlines())
    return Suite(
        path,
        content,
        codename,
        distribution,
        _release_date(path, distribution, codename, {name, fields["suite"]}, fields["date"]),
        (fields["components"] or "").split(),
        (fields["architectures"] or "").split(),
        fields["no-support-for-architecture-all"] == "Packages",
        _DIGESTS.get(digest_field),
        {row[-1]: row[0].lower() for row in rows if row},
        fields["acquire-by-hash"] == "yes",
        fields["changelogs"],
    )


def find_index(suite: Suite, index: str) -> Path | None:
    """The first form of an index that exists. It must match its checksum."""
    present = [
        name
        for suffix in INDEX_SUFFIXES
        if (suite.path.parent / (name := index + suffix)).is_file()
    ]
    if not present:
        return None
    name = next((name for name in present if name in suite.digests), present[0])
    path = suite.path.parent / name
    if not suite.matches(name, path.read_bytes()):
        raise suite.mismatch(path)
    return path


def _release_date(
    path: Path, distribution: str | None, name: str, aliases: set[str], date_text: str | None
) -> date | None:
    known = known_releases().get(distribution or "", {}).get(name)
    # Debian's testing has the codename of a release that comes later.
    is_out = known and known <= utc_now().date() and not aliases & _DEBIAN_UNRELEASED
    # Release's own date moves whenever the suite is published again.
    if is_out:
        return known
    if distribution == "ubuntu" and (known or DEVEL in aliases):
        return None
    try:
        return parsedate_to_datetime(date_text or "").date()
    except (ValueError, OverflowError):
        raise UserError(
            f"{path}: {name} has no release day in the calendar, and its Date field "
            f"({date_text!r}) cannot be read."
        ) from None
