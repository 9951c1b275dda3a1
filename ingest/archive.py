"""Lands the indices of an apt archive, from mirrors on disk or on the web."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from ingest.addresses import Address
from ingest.cache import Cache
from ingest.calendar import CURRENT, calendar_overrides, release_range, ubuntu_series
from ingest.files import read_unpacked
from ingest.formats.indices import Index, read_packages, read_sources
from ingest.held import read_held
from ingest.landing import Load, Origin, landing, utc_now
from ingest.mirrors import NoIndexError, copy_release, is_flat
from ingest.suites import (
    DEVEL,
    Suite,
    find_index,
    flat_repository,
    read_suite,
    release_file,
    sources_index,
)
from warehouse.commands import split_list
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar
from warehouse.threads import map_ahead

# These names become parts of paths and URLs.
_NAME = re.compile(r"\w[\w.+~-]*(/\w[\w.+~-]*)*", re.A)
_UNSTABLE = ("unstable", "sid")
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
    # Whether Ubuntu's series in development is wanted too, if a mirror has it.
    with_development: bool
    # Likewise Debian's unstable, which is then a listing of today and no release.
    with_unstable: bool = False


def select(releases: str, components: str = "main", architecture: str = "amd64") -> Selection:
    # As in apt's `deb URL ./`.
    if releases.strip() == "." or releases.endswith("/"):
        raise flat_repository(repr(releases))
    first, is_range, last = releases.lower().partition("..")
    with_development = last.strip() == DEVEL
    if with_development:
        released, _ = ubuntu_series(utc_now().date())
        last = released[-1]
    names = release_range(first.strip(), last.strip()) if is_range else split_list(first)
    if not names:
        raise UserError("--releases names no release. Write A..B or a,b.")
    if not (component_names := split_list(components)):
        raise UserError("--components names no component.")
    for name in (*names, *component_names, architecture):
        if not _NAME.fullmatch(name):
            raise UserError(f"{name!r} cannot be the name of a release, component or architecture.")
    optional = names[1:-1] if is_range else []
    return Selection(names, optional, component_names, architecture, with_development)


def ingest_archive(
    mirrors: Sequence[Address],
    selection: Selection,
    cache: Cache,
    *,
    fresh: bool = False,
    replace: bool = False,
) -> None:
    found = _gather(mirrors, selection, cache)
    if selection.with_development:
        found |= _gather_development(mirrors, selection, cache)
    if selection.with_unstable:
        found |= _gather_unstable(mirrors, selection, cache, found)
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
            copied_on = _day_stored(suite) if cache.offline and isinstance(mirror, str) else None
            if selection.with_unstable and name in _UNSTABLE:
                suite = _as_current(suite, copied_on or utc_now().date())
            with transaction.load(origin, directory, suite.name) as load:
                land_suite(load, suite, selection.components, selection.architecture, copied_on)
                load.add_rows("calendar", list(calendar_overrides()))


def land_suite(
    load: Load,
    suite: Suite,
    components: Sequence[str],
    architecture: str,
    copied_on: date | None = None,
) -> None:
    """A series in development is no release. It shows the day it was copied, by default today."""
    load.record_file(suite.path, suite.content)
    if suite.release_date:
        load.add_rows("releases", [(suite.name, suite.release_date, None)])
    day = suite.release_date or copied_on or load.loaded_at.date()
    load.add_rows("snapshots", [(suite.name, day, True)])
    indices = _find_indices(suite, components, architecture)
    for (component, table, path), (content, (rows, problems)) in map_ahead(_read_index, indices):
        name = load.record_file(path, content)
        load.add_table(table, rows, file_name=name, snapshot=suite.name, component=component)
        for problem in problems:
            load.reject(path, *problem)


def _as_current(suite: Suite, today: date) -> Suite:
    """An old copy of unstable keeps the day in its Release file."""
    is_current = suite.release_date and today - suite.release_date <= CURRENT
    return changed(suite, release_date=None) if is_current else suite


def _day_stored(suite: Suite) -> date:
    return datetime.fromtimestamp(suite.path.stat().st_mtime, UTC).date()


def _find_indices(suite: Suite, components: Sequence[str], architecture: str) -> Iterator[_Index]:
    for component in components:
        packages, sources = suite.package_indices(component, architecture), sources_index(component)
        for index in (*packages, sources):
            if path := find_index(suite, index):
                yield _Index(component, "source_packages" if index == sources else "binaries", path)
            elif index == packages[0]:
                raise UserError(suite.absence(suite.path.parent / index))
            elif index == sources:
                note(f"{suite.name} has no {index}, so its versions come from Packages.")
            else:
                note(f"{suite.name} lacks {index}, so a package that only it lists is missing.")


def _read_index(index: _Index) -> tuple[bytes, Index]:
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
            elif len(mirrors) == 1 and is_flat(mirrors[-1]):
                raise flat_repository(mirrors[-1])
            else:
                raise UserError(
                    f"There is no dists/{name}/Release at {places}. Check the name and --mirror."
                )
    if missing := [name for name in selection.releases if name not in found]:
        note(f"Not in {places}, so not loaded: {', '.join(missing)}.")
    return found


def _gather_development(
    mirrors: Sequence[Address], selection: Selection, cache: Cache
) -> dict[str, tuple[Address, Path]]:
    """The series in development, and any that was loaded as such and has come out since."""
    _, planned = ubuntu_series(utc_now().date())
    found = {}
    # A partial mirror may have the series under its own name only.
    for name in (DEVEL, *planned[:1]):
        if not (place := _any_mirror_with(name, mirrors, selection, cache)):
            continue
        suite = read_suite(place[1], name)
        # For some days after a release, devel still leads to it.
        if suite.release_date:
            continue
        for earlier in read_held().development_series:
            if earlier in (suite.name, *selection.releases):
                continue
            if released := _any_mirror_with(earlier, mirrors, selection, cache):
                found[earlier] = released
            else:
                note(f"No mirror has {earlier}, so it stays as it was loaded in development.")
        return found | {name: place}
    note(
        f"No series in development is in {' or '.join(map(str, mirrors))} "
        f"(tried {', '.join((DEVEL, *planned[:1]))}), so it is not loaded."
    )
    return {}


def _gather_unstable(
    mirrors: Sequence[Address], selection: Selection, cache: Cache, found: Collection[str]
) -> dict[str, tuple[Address, Path]]:
    if any(name in found for name in _UNSTABLE):
        return {}
    for name in _UNSTABLE:
        if place := _any_mirror_with(name, mirrors, selection, cache):
            return {name: place}
    places = " or ".join(map(str, mirrors))
    absence = (
        f"The cache has no unstable from {places}" if cache.offline else f"{places} has no unstable"
    )
    if not found:
        raise UserError(f"{absence}, and none of the releases. Check --mirror and --releases.")
    note(f"{absence}, so today's packages are taken to be those of the last release.", "yellow")
    return {}


def _any_mirror_with(
    name: str, mirrors: Sequence[Address], selection: Selection, cache: Cache
) -> tuple[Address, Path] | None:
    """For a series that the load can do without."""
    try:
        return _first_mirror_with(name, mirrors, selection, cache)
    except NoIndexError as error:
        note(str(error))
        return None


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
        packages, *_ = read_suite(directory, name).package_indices(component, architecture)
        if not any((directory / "dists" / name).glob(f"{packages}*")):
            raise NoIndexError(f"The cache has no {packages} of {name}, and --offline is set.")
    return True
