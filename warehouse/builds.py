"""Whether the models match the loaded data. dbt's hooks keep the record (macros/builds.sql)."""

from warehouse.connection import Connection, fetch_value
from warehouse.errors import UserError


def current_build(connection: Connection) -> str | None:
    """The newest build's id, if a whole build followed the last load and none failed since."""
    build_id: str | None = fetch_value(
        connection,
        """
        select arg_max(build_id, build_number)
        from meta.builds
        having max(build_number) filter (is_whole and is_finished)
            > coalesce(max(build_number) filter (not is_finished), 0)
        """,
    )
    return build_id


def require_build(connection: Connection) -> str:
    build_id = current_build(connection)
    if build_id is None:
        raise UserError(
            "The models have not been built since the last load, or their build did not finish. "
            "Run `distrocast build`."
        )
    return build_id
