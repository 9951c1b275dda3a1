"""Whether the models match the loaded data. dbt's hooks keep the record (macros/builds.sql)."""

from warehouse.connection import Connection, fetch_value
from warehouse.errors import UserError


def built_fingerprint(connection: Connection) -> str | None:
    """What the models would learn from, if a whole build followed the last load and any fault."""
    is_built = fetch_value(
        connection,
        """
        select max(build_number) filter (is_whole and is_finished)
            > coalesce(max(build_number) filter (not is_finished), 0)
        from meta.builds
        """,
    )
    return (
        str(fetch_value(connection, "select fingerprint from training.build")) if is_built else None
    )


def require_build(connection: Connection) -> str:
    fingerprint = built_fingerprint(connection)
    if fingerprint is None:
        raise UserError(
            "The models have not been built since the last load, or their build did not finish. "
            "Run `distrocast build`."
        )
    return fingerprint
