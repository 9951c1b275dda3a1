"""Where the warehouse and the dbt project are."""

import os
from pathlib import Path

DATABASE_VARIABLE = "DISTROCAST_DB"
_PACKAGE = Path(__file__).resolve().parent


def database_path() -> Path:
    """The warehouse file. profiles.yml gives plain dbt the same rule."""
    return Path(os.environ.get(DATABASE_VARIABLE) or "data/distrocast.duckdb").absolute()


def project_directory() -> Path:
    """The dbt project: inside this package in a wheel, the repository root in a checkout."""
    packaged = _PACKAGE / "project"
    return packaged if packaged.is_dir() else _PACKAGE.parent
