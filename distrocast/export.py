"""Writes the published tables as Parquet."""

from pathlib import Path

from distrocast.outputs import backtested_tasks, published_tables, reading_forecast, replacing
from distrocast.pseudonyms import hide_names
from warehouse.errors import UserError
from warehouse.labels import simulated_mark
from warehouse.terminal import note, progress_bar


def export_tables(directory: Path, *, pseudonymize: bool) -> None:
    if directory.exists() and not directory.is_dir():
        raise UserError(f"{directory} is not a folder.")
    with reading_forecast() as connection:
        mark = simulated_mark(connection)
        if not all(backtested_tasks(connection).values()):
            note("The backtest is of earlier data. `distrocast evaluate` renews it.", "yellow")
        tables = published_tables(connection)
        paths = [directory / schema / f"{table}.parquet" for schema, table in tables]
        if pseudonymize:
            _refuse_leftovers(paths)
            note(f"Emptied, as they may hold names: {', '.join(hide_names(connection))}.")
        # The stored order of rows may be that of the real names.
        order = "order by all" if pseudonymize else ""
        labels = f"{{simulated: '{bool(mark)}', pseudonymized: '{pseudonymize}'}}".lower()
        with replacing(paths) as drafts, progress_bar("Exporting") as report:
            for done, ((schema, table), draft) in enumerate(zip(tables, drafts, strict=True)):
                report(done, len(tables))
                connection.execute(
                    f'copy (from {schema}."{table}" {order}) to ? '
                    f"(format parquet, compression zstd, kv_metadata {labels})",
                    [str(draft)],
                )
    note(f"Wrote {len(tables)} tables to {directory}{mark}.")


def _refuse_leftovers(paths: list[Path]) -> None:
    """A table of an older export would be handed on with the rest, names and all."""
    present = {
        file for folder in {path.parent for path in paths} for file in folder.glob("*.parquet")
    }
    if leftovers := present - set(paths):
        raise UserError(
            f"{min(leftovers)} is not part of this export and may hold names. "
            "Remove it, or choose an empty folder."
        )
