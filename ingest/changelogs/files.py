"""Parses changelogs in batches and lands them: any files, or a folder laid out like the host."""

import os
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ingest.files import MIB, read_unpacked
from ingest.formats.changelog import Changelogs, read_changelogs
from ingest.landing import Load, Stamp, stamp_of
from warehouse.terminal import Report, progress_bar
from warehouse.threads import map_ahead

# The kernel's, which is the longest, takes a few MiB.
MAX_CHANGELOG_BYTES = 128 * MIB
_BATCH_BYTES = 2 * MIB


class ChangelogFile(NamedTuple):
    package: str
    path: Path
    content: bytes


class ParsedFile(NamedTuple):
    package: str
    path: Path
    stamp: Stamp


class Batch(NamedTuple):
    """It holds no text, so that a whole distribution's batches can wait for the warehouse."""

    files: list[ParsedFile]
    changelogs: Changelogs


def read_file(package: str, path: Path) -> ChangelogFile:
    return ChangelogFile(package, path, read_unpacked(path, MAX_CHANGELOG_BYTES))


def land_pool(load: Load, directory: Path) -> None:
    """Each pool/<component>/<prefix>/<source>/<source>_<version>/changelog."""
    with progress_bar("Reading changelogs") as report:
        land_batches(load, parse_batches(_pool_files(directory, report)))


def _pool_files(directory: Path, report: Report) -> Iterator[ChangelogFile]:
    """Reads a folder as it is found. By a second pass, a large pool has left the system's cache."""
    prefixes = sorted(directory.glob("pool/*/*/"))
    sources = [source for prefix in prefixes for source in _folders(prefix)]
    for done, source in enumerate(sources):
        report(done, len(sources))
        for version in _folders(source):
            if (path := Path(version, "changelog")).exists():
                yield read_file(source.name, path)


def _folders(parent: os.PathLike[str]) -> list[os.DirEntry[str]]:
    with os.scandir(parent) as entries:
        return sorted(filter(os.DirEntry.is_dir, entries), key=os.fspath)


def parse_batches(files: Iterable[ChangelogFile]) -> Iterator[Batch]:
    return (batch for _, batch in map_ahead(_parse, _groups(files)))


def _parse(files: list[ChangelogFile]) -> Batch:
    parsed = [ParsedFile(package, path, stamp_of(content)) for package, path, content in files]
    return Batch(parsed, read_changelogs([file.content for file in files]))


def _groups(files: Iterable[ChangelogFile]) -> Iterator[list[ChangelogFile]]:
    group, size = [], 0
    for file in files:
        group.append(file)
        size += len(file.content)
        if size >= _BATCH_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group


def land_batches(load: Load, batches: Iterable[Batch], sources: Container[str] = ()) -> int:
    """Returns how many files had entries. One headed by another of `sources` is set aside."""
    return sum(_land_batch(load, *batch, sources) for batch in batches)


def _land_batch(
    load: Load, files: list[ParsedFile], changelogs: Changelogs, sources: Container[str]
) -> int:
    entries, problems, is_trimmed = changelogs
    numbers = entries["file"].to_numpy()
    tops = entries.select(["file", "header_package"]).take(np.unique(numbers, return_index=True)[1])
    headers = dict(zip(tops["file"].to_pylist(), tops["header_package"].to_pylist(), strict=True))
    names = [load.name_of(file.path) for file in files]
    landed = set()
    for number, (package, path, stamp) in enumerate(files):
        header = headers.get(number)
        if header and header != package and header in sources:
            load.reject(path, None, package, "changelog_of_other_source", header)
            continue
        load.add_rows("files", [(names[number], *stamp)])
        if header:
            load.add_rows("changelogs", [(names[number], package, is_trimmed[number])])
            landed.add(number)
        else:
            load.reject(path, None, package, "not_a_changelog", "no entry in Debian's format")
    for number, line_number, reason, text in problems:
        if number in landed:
            load.reject(files[number].path, line_number, files[number].package, reason, text)
    packages = pa.array([file.package for file in files]).take(numbers)
    rows = entries.drop_columns("file").append_column("file_name", pa.array(names).take(numbers))
    is_landed = np.isin(numbers, list(landed))
    load.add_table("changelog_entries", rows.append_column("package", packages).filter(is_landed))
    return len(landed)
