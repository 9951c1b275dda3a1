"""A query's rows as a DataFrame that says what data they come from."""

from typing import TYPE_CHECKING

from duckdb import Statement

from warehouse.connection import Connection, reading
from warehouse.labels import note_if_simulated, simulated_mark

if TYPE_CHECKING:
    from pandas import DataFrame


def marked_frame(
    connection: Connection, query: str | Statement, parameters: object, **marks: object
) -> "DataFrame":
    """The marks go into its `attrs`, beside `is_simulated`."""
    is_simulated = bool(simulated_mark(connection))
    result = connection.execute(query, parameters)
    are_lists = [str(column[1]).endswith("[]") for column in result.description]
    frame = result.fetch_df()
    # DuckDB gives arrays, which cannot be tested for truth or written as JSON.
    for name in frame.columns[are_lists]:
        frame[name] = frame[name].map(lambda cell: cell.tolist(), na_action="ignore")
    frame.attrs.update(is_simulated=is_simulated, **marks)
    return frame


def mark_frames(*frames: "DataFrame") -> None:
    """For frames that were made elsewhere."""
    with reading() as connection:
        note_if_simulated(connection)
        for frame in frames:
            frame.attrs["is_simulated"] = bool(simulated_mark(connection))
