"""Lands the indices of an apt archive, from mirrors on disk or on the web."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from ingest.addresses import Address
from ingest.cache import Cache
from ingest.calendar import calendar_overrides, release_range
from ingest.files import read_unpacked
from ingest.formats.indices import read_packages, read_sources
from ingest.landing import Load, Origin, landing
from ingest.mirrors import NoIndexError, copy_release
from ingest.suites import Suite, find_index, index_names, read_suite, release_file
from warehouse.commands import split_list
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar
from warehouse.threads import map_ahead

# These names become parts of paths and URLs.
_NAME = re.compile(r"\w[\w.+~-]*(/\w[\w.+~-]*)*", re.A)
_READERS = {"binaries": read_packages, "source_packages": read_sources}


class _Index(NamedTuple):
    component: str
    table: str
    path: Path


@dataclass(frozen=True)
class Selection:
    releases: list[str]
    # The inner releases of a range. Its ends must be there, so that a wrong mirror is an error.
    optional_releases: list[str]
    components: list[str]
    architecture: str


def select(releases: str, components: str = "main", architecture: str = "amd64") -> Selection:
    first, is_range, last = releases.lower().partition("..")
    names = release_range(first.strip(), last.strip()) if is_range else split_list(first)
    if not names:
        raise UserError("--releases names no release. Write A..B or a,b.")
    if not (component_names := split_list(components)):
        raise UserError("--components names no component.")
    for name in (*names, *component_names, architecture):
        if not _NAME.fullmatch(name):
            raise UserError(f"{name!r} cannot be the name of a release, component or architecture.")
    return Selection(names, names[1:-1] if is_range else [], component_names, architecture)


def ingest_archive(
    mirrors: Sequence[Address],
    selection: Selection,
    cache: Cache,
    *,
    fresh: bool = False,
    replace: bool = False,
) -> None:
    found = _gather(mirrors, selection, cache)
    with (
        landing(fresh=fresh, replace=replace) as transaction,
        progress_bar("Reading indices") as report,
    ):
        for done, (name, (mirror, directory)) in enumerate(found.items()):
            report(done, len(found))
            suite = read_suite(directory, name)
            distribution = suite.distribution
            is_simulated = distribution == "simulated"
            origin = Origin("archive", str(mirror), distribution, distribution, is_simulated)
            with transaction.load(origin, directory, suite.name) as load:
                land_suite(load, suite, selection.components, selection.architecture)
                load.add_rows("calendar", list(calendar_overrides()))


def land_suite(load: Load, suite: Suite, components: Sequence[str], architecture: str) -> None:
    load.record_file(suite.path, suite.content)
    load.add_rows("releases", [(suite.name, suite.release_date, None)])
    load.add_rows("snapshots", [(suite.name, suite.release_date, True)])
    indices = _find_indices(suite, components, architecture)
    for (component, table, path), (content, rows) in map_ahead(_read_index, indices):
        name = load.record_file(path, content)
        load.add_table(table, rows, file_name=name, snapshot=suite.name, component=component)


def _find_indices(suite: Suite, components: Sequence[str], architecture: str) -> Iterator[_Index]:
    for component in components:
        packages, sources = index_names(component, architecture)
        for table, index in zip(_READERS, (packages, sources), strict=True):
            if path := find_index(suite, index):
                yield _Index(component, table, path)
            elif index == packages:
                raise UserError(suite.absence(suite.path.parent / index))
            else:
                note(f"{suite.name} has no {index}, so its versions come from Packages.")


def _read_index(index: _Index) -> tuple[bytes, pa.Table]:
    content = read_unpacked(index.path)
    return content, _READERS[index.table](content, index.path)


def _gather(
    mirrors: Sequence[Address], selection: Selection, cache: Cache
) -> dict[str, tuple[Address, Path]]:
    """Each release's mirror, and the directory that holds its files."""
    found = {}
    places = " or ".join(map(str, mirrors))
    with progress_bar("Fetching indices") as report:
        for done, name in enumerate(selection.releases):
            report(done, len(selection.releases))
            if place := _first_mirror_with(name, mirrors, selection, cache):
                found[name] = place
            elif name in selection.optional_releases:
                continue
            elif isinstance(mirrors[-1], Path):
                # Reading it says which releases the directory does hold.
                found[name] = mirrors[-1], mirrors[-1]
            elif cache.offline:
                raise UserError(f"{cache.root} has no {name} from {places}, and --offline is set.")
            else:
                raise UserError(
                    f"There is no dists/{name}/Release at {places}. Check the name and --mirror."
                )
    if missing := [name for name in selection.releases if name not in found]:
        note(f"Not in {places}, so not loaded: {', '.join(missing)}.")
    return found


def _first_mirror_with(
    name: str, mirrors: Sequence[Address], selection: Selection, cache: Cache
) -> tuple[Address, Path] | None:
    emptied = None
    for mirror in mirrors:
        directory = mirror if isinstance(mirror, Path) else cache.folder("archive", mirror)
        try:
            if _provide(name, mirror, directory, selection, cache.offline):
                return mirror, directory
        except NoIndexError as error:
            # A retired release may leave its Release file behind.
            emptied = error
    if emptied:
        raise emptied
    return None


def _provide(
    name: str, mirror: Address, directory: Path, selection: Selection, offline: bool
) -> bool:
    """Whether `directory` now holds the release."""
    components, architecture = selection.components, selection.architecture
    if isinstance(mirror, str) and not offline:
        return copy_release(mirror, directory, name, components, architecture)
    if not release_file(directory, name):
        return False
    for component in components if isinstance(mirror, str) else ():
        packages, _ = index_names(component, architecture)
        if not any((directory / "dists" / name).glob(f"{packages}*")):
            raise NoIndexError(f"The cache has no {packages} of {name}, and --offline is set.")
    return True
