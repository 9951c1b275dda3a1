"""Writes one release of an apt archive: Release, Packages and Sources."""

import gzip
import hashlib
from collections import defaultdict
from dataclasses import dataclass
from email.utils import format_datetime
from pathlib import Path

import numpy as np

from ingest.simulation.graph import Relation
from ingest.simulation.timeline import release_name
from ingest.simulation.versions import without_epoch
from ingest.simulation.world import World

COMPONENTS = ("main", "universe")
ARCHITECTURE = "amd64"
COMPILED_SECTIONS = ("libs", "utils", "net")
REBUILT_EVERY = 13  # One upload in so many is rebuilt, and its binaries get their own version.
COMPRESSION_RATIO = 3


@dataclass(frozen=True)
class _Relations:
    """Field items by package."""

    depends: dict[int, list[str]]
    pre_depends: dict[int, list[str]]
    provides: dict[int, str]


def write_release(directory: Path, world: World, release: int) -> None:
    shipped = world.uploads.shipped(release, world.packages).tolist()
    relations = _relations(world, release, shipped)
    present = np.flatnonzero(world.packages.present[release]).tolist()
    suite = directory / "dists" / release_name(release)
    checksums = []
    for component in COMPONENTS:
        binaries, sources = [], []
        for package in present:
            if world.packages.components[package] == component:
                binaries += _binary_stanzas(world, package, shipped[package], relations)
                sources.append(_source_stanza(world, package, shipped[package]))
        checksums += _write_index(suite, f"{component}/binary-{ARCHITECTURE}/Packages", binaries)
        checksums += _write_index(suite, f"{component}/source/Sources", sources)
    (suite / "Release").write_bytes(
        (
            "Origin: Simulated\n"
            f"Suite: {suite.name}\n"
            f"Codename: {suite.name}\n"
            f"Date: {format_datetime(world.timeline.release_time(release))[:-5]}UTC\n"
            f"Architectures: {ARCHITECTURE}\n"
            f"Components: {' '.join(COMPONENTS)}\n"
            f"SHA256:\n{''.join(checksums)}"
        ).encode()
    )


def _write_index(suite: Path, name: str, stanzas: list[str]) -> list[str]:
    """Returns the checksum rows. As on real mirrors, the plain file is listed but not there."""
    plain = "\n".join(stanzas).encode()
    packed = gzip.compress(plain, compresslevel=1, mtime=0)
    path = suite / f"{name}.gz"
    path.parent.mkdir(parents=True)
    path.write_bytes(packed)
    return [
        f" {hashlib.sha256(content).hexdigest()} {len(content):>16} {name}{suffix}\n"
        for suffix, content in (("", plain), (".gz", packed))
    ]


def _relations(world: World, release: int, shipped: list[int]) -> _Relations:
    edges = world.edges.during(release, world.packages)
    found = _Relations(defaultdict(list), defaultdict(list), {})
    columns = edges.dependent.tolist(), edges.dependency.tolist(), edges.relation.tolist()
    for dependent, dependency, relation in zip(*columns, strict=True):
        binary, items = world.packages.binaries[dependency][0], found.depends[dependent]
        match relation:
            case Relation.VERSIONED:
                items.append(f"{binary} (>= {world.versions.text[shipped[dependency]]})")
            case Relation.ANY_ARCHITECTURE:
                items.append(f"{binary}:any")
            case Relation.ALTERNATIVE if items:
                items[-1] += f" | {binary}"
            case Relation.VIRTUAL:
                found.provides[dependency] = f"{binary}-api"
                items.append(found.provides[dependency])
            case Relation.PRE_DEPENDS:
                found.pre_depends[dependent].append(binary)
            case _:
                items.append(binary)
    return found


def _binary_stanzas(world: World, package: int, upload: int, relations: _Relations) -> list[str]:
    packages = world.packages
    source, section = packages.names[package], packages.sections[package]
    binaries, source_version = packages.binaries[package], world.versions.text[upload]
    is_compiled = section in COMPILED_SECTIONS
    architecture = ARCHITECTURE if is_compiled else "all"
    is_rebuilt = is_compiled and upload % REBUILT_EVERY == 0
    version = f"{source_version}+b1" if is_rebuilt else source_version
    maintainer, pool = _maintainer(world, package, upload), packages.pool_directory(package)

    stanzas = []
    for position, binary in enumerate(binaries):
        if is_rebuilt:
            source_field = f"Source: {source} ({source_version})\n"
        else:
            source_field = "" if binary == source else f"Source: {source}\n"
        if position == 0:
            relation_fields = (
                _field("Pre-Depends", ", ".join(relations.pre_depends.get(package, ())))
                + _field("Depends", ", ".join(relations.depends.get(package, ())))
                + _field("Provides", relations.provides.get(package, ""))
            )
        else:
            relation_fields = f"Depends: {binaries[0]} (= {version})\n"
        size = world.versions.size_bytes.item(upload) // (position + 1)
        stanzas.append(
            f"Package: {binary}\n"
            f"{source_field}"
            f"Version: {version}\n"
            f"Architecture: {architecture}\n"
            f"Maintainer: {maintainer}\n"
            f"Section: {section}\n"
            f"Installed-Size: {size * COMPRESSION_RATIO // 1024}\n"
            f"Size: {size}\n"
            f"{relation_fields}"
            f"Filename: {pool}/{binary}_{without_epoch(version)}_{architecture}.deb\n"
            f"Description: simulated package built from {source}\n"
        )
    return stanzas


def _source_stanza(world: World, package: int, upload: int) -> str:
    packages = world.packages
    owner = world.people.signature(world.uploads.owner[upload])
    return (
        f"Package: {packages.names[package]}\n"
        f"Binary: {', '.join(packages.binaries[package])}\n"
        f"Version: {world.versions.text[upload]}\n"
        f"Maintainer: {_maintainer(world, package, upload)}\n"
        f"{_field('Uploaders', owner if packages.is_team_maintained[package] else '')}"
        f"Section: {packages.sections[package]}\n"
        f"Directory: {packages.pool_directory(package)}\n"
    )


def _maintainer(world: World, package: int, upload: int) -> str:
    if world.packages.is_team_maintained[package]:
        return world.teams.signature(world.packages.team[package])
    return world.people.signature(world.uploads.owner[upload])


def _field(name: str, value: str) -> str:
    return f"{name}: {value}\n" if value else ""
