"""Reads a table of features and outcomes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from warehouse.connection import Connection, fetch_value

_BATCH_ROWS = 50_000
# The most packages of each past release that a default model learns from. All of Ubuntu has fewer.
_MOST_PACKAGES = 40_000


def sampled(table: str) -> str:
    """SQL for a table's rows, less those by which a past release has too many packages."""
    return f"""{table} anti join (
        select release_index, package from {table}
        where release_index < $release_index and release_index in (
            select release_index from {table} group by all having count(*) > {_MOST_PACKAGES}
        )
        qualify row_number() over (partition by release_index order by md5(release || package))
            > {_MOST_PACKAGES}
    ) using (release_index, package)"""


@dataclass(frozen=True)
class Examples:
    table: str
    # Takes the index of the release to be predicted, as $release_index.
    query: str
    outcome_columns: list[str]
    # Marks the rows that a model may learn from.
    learnable: str = "is_eligible"
    order: str = "release_index, package"

    def releases(self, connection: Connection, flag: str = "true") -> dict[str, int]:
        """The releases that have rows with a flag such as `is_eligible`, and their indices."""
        query = f"select distinct release, release_index from {self.table} where {flag}"
        return dict(connection.execute(f"{query} order by release_index").fetchall())

    def forecast_index(self, connection: Connection) -> int | None:
        query = f"select release_index from {self.table} where is_forecast"
        index: int | None = fetch_value(connection, query)
        return index

    def query_for(self, release_index: int) -> str:
        return self.query.replace("$release_index", str(release_index))

    def read(
        self,
        connection: Connection,
        release_index: int,
        only: str = "true",
        columns: Sequence[str] = ("*",),
    ) -> pd.DataFrame:
        """A release's rows and those before it."""
        rows = self._sorted(connection, release_index, only).select(", ".join(columns))
        return _as_frame(rows.to_arrow_table())

    def read_past(self, connection: Connection, release_index: int) -> pd.DataFrame:
        only = f"release_index < {release_index} and {self.learnable}"
        return self.read(connection, release_index, only)

    def read_targets(self, connection: Connection, release_index: int) -> Iterator[pd.DataFrame]:
        """A release's rows without their outcomes, a batch at a time."""
        rows = self._sorted(connection, release_index, f"release_index = {release_index}")
        for batch in rows.to_arrow_reader(_BATCH_ROWS):
            yield _as_frame(batch.drop_columns(self.outcome_columns))

    def _sorted(self, connection: Connection, release_index: int, only: str) -> DuckDBPyRelation:
        query = self.query_for(release_index)
        return connection.sql(f"from ({query}) where {only} order by {self.order}")


def _as_frame(table: pa.Table | pa.RecordBatch) -> pd.DataFrame:
    rows: pd.DataFrame = table.to_pandas(
        types_mapper=lambda kind: pd.ArrowDtype(kind) if pa.types.is_list(kind) else None
    )
    return rows
