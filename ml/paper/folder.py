"""Keeps track of which files in a folder of results are ours, so that no other is overwritten."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from ml.paper.figures import FIGURE_NAMES
from ml.paper.files import TABLE_SUFFIXES, read_run
from ml.paper.tables import TABLE_NAMES
from warehouse.errors import UserError

# A CSV file has no room for a mark of its own, so this file holds each one's checksum.
_LEDGER = ".distrocast-files.json"
_TABLE_FILES = [name + suffix for name in TABLE_NAMES for suffix in TABLE_SUFFIXES]
_FIGURE_FILES = [name + suffix for name in FIGURE_NAMES for suffix in (".png", ".pdf")]


def refuse_foreign_files(directory: Path) -> None:
    """Every name that a run may write must be free, or hold a file as an earlier run left it."""
    present = _checksums(directory)
    try:
        written = json.loads((directory / _LEDGER).read_bytes())
    except (FileNotFoundError, ValueError):
        written = {name: present[name] for name in present if _is_of_version_0_2(directory / name)}
    if foreign := [name for name in present if written.get(name) != present[name]]:
        raise UserError(
            f"{directory} holds {', '.join(foreign)}, which this command did not write or which "
            "changed since. Move that away, or choose another folder with --output."
        )


@contextmanager
def writing_results(directory: Path) -> Iterator[None]:
    refuse_foreign_files(directory)
    try:
        yield
    finally:
        (directory / _LEDGER).write_text(json.dumps(_checksums(directory)), encoding="utf-8")


def _checksums(directory: Path) -> dict[str, str]:
    paths = (directory / name for name in (*_TABLE_FILES, *_FIGURE_FILES))
    return {path.name: sha256(path.read_bytes()).hexdigest() for path in paths if path.exists()}


def _is_of_version_0_2(path: Path) -> bool:
    """That kept no ledger. It wrote a table with its JSON, and the figures beside the tables."""
    if path.name in _TABLE_FILES:
        return bool(read_run(path.with_suffix(".json")))
    has_tables = any(read_run(path.with_name(f"{name}.json")) for name in TABLE_NAMES)
    return has_tables and b"Matplotlib" in path.read_bytes()
