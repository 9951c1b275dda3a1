"""Writes the published tables as Parquet."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from distrocast.answers.forecast import reading_forecast
from distrocast.outputs import (
    PUBLISHED_SCHEMAS,
    backtested_tasks,
    published_tables,
    replacing,
)
from distrocast.pseudonyms import hide_names
from warehouse.errors import UserError
from warehouse.labels import simulated_mark
from warehouse.terminal import note, progress_bar


def export_tables(directory: Path, *, pseudonymize: bool) -> None:
    if directory.exists() and not directory.is_dir():
        raise UserError(f"{directory} is not a folder.")
    with reading_forecast(spills=True) as forecast:
        connection = forecast.connection
        mark = simulated_mark(connection)
        if not all(backtested_tasks(connection).values()):
            note("The backtest is of earlier data. `distrocast evaluate` renews it.", "yellow")
        tables = published_tables(connection)
        paths = [directory / schema / f"{table}.parquet" for schema, table in tables]
        present = {
            path for schema in PUBLISHED_SCHEMAS for path in (directory / schema).glob("*.parquet")
        }
        stale = sorted(filter(_is_as_exported, present - set(paths)))
        if pseudonymize:
            _refuse_leftovers(present - {*paths, *stale})
            note(f"Emptied, as they may hold names: {', '.join(hide_names(connection))}.")
        # The stored order of rows may be that of the real names.
        order = "order by all" if pseudonymize else ""
        flags = f"simulated: '{bool(mark)}', pseudonymized: '{pseudonymize}'".lower()
        with replacing(paths, _is_export) as drafts, progress_bar("Exporting") as report:
            for done, ((schema, table), draft) in enumerate(zip(tables, drafts, strict=True)):
                report(done, len(tables))
                name = f"{schema}.{table}".replace("'", "''")
                labels = f"{{{flags}, 'table': '{name}'}}"
                connection.execute(
                    f'copy (from {schema}."{table}" {order}) to ? '
                    f"(format parquet, compression zstd, kv_metadata {labels})",
                    [str(draft)],
                )
    for path in stale:
        path.unlink()
        note(f"Removed {path}, an earlier export of a table that no longer exists.")
    note(f"Wrote {len(tables)} tables to {directory}{mark}.")


def _labels(path: Path) -> dict[bytes, bytes]:
    """Empty unless DuckDB wrote the file: other programs keep the labels of one that they edit."""
    try:
        footer = pq.read_metadata(path)
    except (pa.ArrowException, OSError):
        return {}
    return dict(footer.metadata or {}) if footer.created_by.startswith("DuckDB") else {}


def _is_export(path: Path) -> bool:
    return {b"simulated", b"pseudonymized"} <= _labels(path).keys()


def _is_as_exported(path: Path) -> bool:
    """False for a copy that the user keeps under another name. 0.2 did not store the name."""
    name = f"{path.parent.name}.{path.stem}".encode(errors="replace")
    is_plain_file = path.is_file() and not path.is_symlink()
    return is_plain_file and _is_export(path) and _labels(path).get(b"table", name) == name


def _refuse_leftovers(leftovers: set[Path]) -> None:
    """Any other table in the folders would be handed on with the rest, names and all."""
    if leftovers:
        raise UserError(
            f"{min(leftovers)} is not part of this export and may hold names. "
            "Remove it, or choose an empty folder."
        )
