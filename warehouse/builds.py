"""Whether the warehouse is current. macros/hooks/builds.sql has the rule and the record."""

import re
from dataclasses import dataclass
from pathlib import Path

from warehouse.connection import FORMAT_VERSION, Connection, fetch_value, format_version
from warehouse.errors import UserError
from warehouse.paths import project_directory

_VERSION = re.compile(r"^version:.*", re.M)


@dataclass(frozen=True)
class Build:
    """The last whole build."""

    fingerprint: str
    project: Path
    files_hash: str
    vars: str
    has_all_loads: bool
    # Whether every dbt run since then finished, and had the same loads, files and vars.
    is_undisturbed: bool


def last_build(connection: Connection) -> Build | None:
    if format_version(connection) < FORMAT_VERSION or not fetch_value(
        connection, "select count(*) from meta.builds where is_whole and is_finished"
    ):
        return None
    ((fingerprint, directory, *rest),) = connection.execute("""
        select fingerprint, project_directory, files_hash, vars, load_times = meta.load_times(),
            (select bool_and(is_finished and fingerprint = whole.fingerprint) from meta.builds)
        from meta.builds as whole where is_whole
    """).fetchall()
    return Build(fingerprint, Path(directory), *rest)


def files_hash(connection: Connection, project: Path) -> str:
    return str(fetch_value(connection, "select meta.files_hash(?)", str(project)))


def require_build(connection: Connection) -> str:
    """The fingerprint of a current warehouse. Otherwise, an error that says what has changed."""
    build = last_build(connection)
    if build is None:
        cause = "The models are not built, or their build did not finish."
    elif not build.has_all_loads:
        cause = "The models have not been built since the last load or change to people."
    elif build.files_hash != files_hash(connection, _project_to_check(build)):
        cause = "The project's files have changed since the models were built."
    elif not build.is_undisturbed:
        cause = "A dbt run since the last whole build had other vars or files, or did not finish."
    else:
        return build.fingerprint
    raise UserError(f"{cause} Run `distrocast build`.")


def _project_to_check(build: Build) -> Path:
    """The one that built the warehouse, such as a user's edited copy, if it is of this version."""
    own = project_directory()
    return build.project if _version(build.project) == _version(own) else own


def _version(project: Path) -> list[str]:
    path = project / "dbt_project.yml"
    return _VERSION.findall(path.read_text(encoding="utf-8")) if path.is_file() else []
