"""Makes the empty database that a first load goes into."""

import os
from contextlib import suppress
from pathlib import Path

import duckdb


def create_if_absent(path: Path) -> None:
    """Whole or not at all. DuckDB writes a header in steps, and can never open a part of one."""
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        duckdb.connect(draft).close()
        # A link never replaces the file of a load that came first. Where there are no links,
        # DuckDB makes the file in place.
        with suppress(OSError):
            path.hardlink_to(draft)
    finally:
        draft.unlink(missing_ok=True)
