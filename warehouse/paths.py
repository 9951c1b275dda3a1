"""Where the warehouse and the dbt project are."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

DATABASE_VARIABLE = "DISTROCAST_DB"
_PACKAGE = Path(__file__).resolve().parent
# Not the environment, which all threads share: each may be at work on a warehouse of its own.
_chosen_database: ContextVar[Path | None] = ContextVar("database", default=None)


def database_path() -> Path:
    """The file that was chosen, else the default, whose rule profiles.yml gives plain dbt too."""
    default = os.environ.get(DATABASE_VARIABLE) or "data/distrocast.duckdb"
    return _chosen_database.get() or Path(default).absolute()


def choose_database(path: Path | None) -> None:
    """For the rest of this thread. None keeps the earlier choice."""
    if path is not None:
        _chosen_database.set(path.absolute())


@contextmanager
def using_database(path: Path) -> Iterator[None]:
    """For the block, in this thread and in the pools of warehouse.threads that it starts."""
    token = _chosen_database.set(path.absolute())
    try:
        yield
    finally:
        _chosen_database.reset(token)


def project_directory() -> Path:
    """The dbt project: inside this package in a wheel, the repository root in a checkout."""
    packaged = _PACKAGE / "project"
    return packaged if packaged.is_dir() else _PACKAGE.parent
