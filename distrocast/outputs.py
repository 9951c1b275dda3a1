"""What the report and the export share: the tables to read, and safe files to write."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import duckdb

from ml.store import run_fingerprint
from warehouse.builds import require_build
from warehouse.connection import Connection, fetch_column
from warehouse.errors import UserError
from warehouse.paths import database_path

PUBLISHED_SCHEMAS = ("marts", "features", "reports", "ml")


def published_tables(connection: Connection) -> list[tuple[str, str]]:
    """The schema and name of each table and view."""
    query = """
        select table_schema, table_name from information_schema.tables
        where table_catalog = 'distrocast' and table_schema in ? order by all
    """
    return connection.execute(query, [list(PUBLISHED_SCHEMAS)]).fetchall()


def backtested_tasks(connection: Connection) -> dict[str, bool]:
    """Each task that has metrics, and whether they come from the current data."""
    fingerprint = require_build(connection)
    tasks = fetch_column(connection, "select distinct task from ml.metrics order by task")
    return {task: run_fingerprint(connection, "evaluate", task) == fingerprint for task in tasks}


@contextmanager
def replacing(paths: Sequence[Path], is_ours: Callable[[Path], bool]) -> Iterator[list[Path]]:
    """Yields a draft for each path. None takes its place until all are written."""
    for path in paths:
        if obstacle := find_obstacle(path, is_ours):
            raise UserError(f"{obstacle} Move it, or choose another place to write to.")
    targets = [path.resolve() for path in paths]
    drafts = [target.with_name(f".{uuid4().hex}.part") for target in targets]
    for target in targets:
        target.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield drafts
        for draft, target in zip(drafts, targets, strict=True):
            draft.replace(target)
    except (OSError, duckdb.IOException) as error:
        raise UserError(f"Cannot write to {paths[0].parent}: {error}") from error
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def find_obstacle(path: Path, is_ours: Callable[[Path], bool]) -> str | None:
    """Why the path must not be written to. `is_ours` recognises an earlier output of this kind."""
    if not path.exists():
        return None
    if path.samefile(database_path()):
        return f"{path} is the warehouse itself."
    if not path.is_file():
        return f"{path} exists and is not a file."
    # An empty file, as from mktemp, has nothing to lose.
    if path.stat().st_size and not (os.access(path, os.R_OK) and is_ours(path)):
        return f"{path} exists, and this command did not write it."
    return None
