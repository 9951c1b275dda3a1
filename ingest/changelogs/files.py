"""Lands changelogs: any files, or a directory laid out like the changelog host."""

from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ingest.files import MIB, read_unpacked
from ingest.formats.changelog import Changelogs, read_changelogs
from ingest.landing import Load
from warehouse.terminal import progress_bar
from warehouse.threads import map_ahead

# The kernel's, which is the longest, takes a few MiB.
MAX_CHANGELOG_BYTES = 128 * MIB
_BATCH_BYTES = 2 * MIB


class ChangelogFile(NamedTuple):
    package: str
    path: Path
    content: bytes


def pool_files(directory: Path) -> list[tuple[str, Path]]:
    """Each pool/<component>/<prefix>/<source>/<source>_<version>/changelog, by its source."""
    paths = sorted(directory.glob("pool/*/*/*/*/changelog"), key=str)
    return [(path.parts[-3], path) for path in paths]


def land_files(load: Load, files: list[tuple[str, Path]]) -> None:
    with progress_bar("Reading changelogs") as report:

        def read() -> Iterator[ChangelogFile]:
            for done, (package, path) in enumerate(files):
                report(done, len(files))
                yield ChangelogFile(package, path, read_unpacked(path, MAX_CHANGELOG_BYTES))

        land_changelogs(load, read())


def land_changelogs(
    load: Load, files: Iterable[ChangelogFile], sources: Container[str] = ()
) -> int:
    """Returns how many had entries. A file headed by another of `sources` is set aside."""
    batches = map_ahead(lambda batch: read_changelogs([f.content for f in batch]), _batches(files))
    return sum(_land_batch(load, batch, found, sources) for batch, found in batches)


def _batches(files: Iterable[ChangelogFile]) -> Iterator[list[ChangelogFile]]:
    batch, size = [], 0
    for file in files:
        batch.append(file)
        size += len(file.content)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _land_batch(
    load: Load, files: list[ChangelogFile], changelogs: Changelogs, sources: Container[str]
) -> int:
    entries, problems, is_trimmed = changelogs
    numbers = entries["file"].to_numpy()
    tops = entries.take(np.unique(numbers, return_index=True)[1])
    headers = dict(zip(tops["file"].to_pylist(), tops["header_package"].to_pylist(), strict=True))
    landed = set()
    for number, (package, path, content) in enumerate(files):
        header = headers.get(number)
        if header and header != package and header in sources:
            load.reject(path, None, package, "changelog_of_other_source", header)
            continue
        name = load.record_file(path, content)
        if header:
            load.add_rows("changelogs", [(name, package, is_trimmed[number])])
            landed.add(number)
        else:
            load.reject(path, None, package, "not_a_changelog", "no entry in Debian's format")
    for number, line_number, reason, text in problems:
        if number in landed:
            load.reject(files[number].path, line_number, files[number].package, reason, text)
    places = pa.array([load.name_of(file.path) for file in files]).take(numbers)
    packages = pa.array([file.package for file in files]).take(numbers)
    rows = entries.drop_columns("file").append_column("file_name", places)
    is_landed = np.isin(numbers, list(landed))
    load.add_table("changelog_entries", rows.append_column("package", packages).filter(is_landed))
    return len(landed)
