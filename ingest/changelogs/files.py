"""Lands changelogs: one file at a time, or a directory laid out like the changelog host."""

from pathlib import Path

from ingest.files import MIB, as_text, read_unpacked
from ingest.formats.changelog import Changelog, read_changelog
from ingest.landing import Load
from warehouse.terminal import progress_bar

# The kernel's, which is the longest, takes a few MiB.
MAX_CHANGELOG_BYTES = 128 * MIB


def land_changelog(
    load: Load, path: Path, content: bytes, package: str, changelog: Changelog
) -> None:
    name = load.record_file(path, content)
    if not changelog.entries:
        load.reject(path, None, package, "not_a_changelog", "no entry in Debian's format")
        return
    load.add_rows("changelogs", [(name, package, changelog.is_trimmed)])
    load.add_rows(
        "changelog_entries",
        [(name, line, package, *entry) for line, entry in changelog.entries.items()],
    )
    for problem in changelog.problems:
        load.reject(path, problem.line_number, package, problem.reason, problem.text)


def pool_files(directory: Path) -> list[tuple[str, Path]]:
    """Each pool/<component>/<prefix>/<source>/<source>_<version>/changelog, by its source."""
    return [(path.parts[-3], path) for path in sorted(directory.glob("pool/*/*/*/*/changelog"))]


def land_files(load: Load, files: list[tuple[str, Path]]) -> None:
    with progress_bar("Reading changelogs") as report:
        for done, (package, path) in enumerate(files):
            report(done, len(files))
            content = read_unpacked(path, MAX_CHANGELOG_BYTES)
            land_changelog(load, path, content, package, read_changelog(as_text(content)))
