"""Opens the stored forecast, and refuses a stale one. Imports no learner, so that it is quick."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from ml.store import run_fingerprint
from warehouse.builds import require_build
from warehouse.connection import Connection, fetch_value, reading
from warehouse.errors import UserError
from warehouse.present import Present, read_present

_FORECAST_ROWS = {
    "bugs": "from ml.bug_forecast",
    "developers": "from ml.developer_forecast",
    # Far quicker to read than the list that is made of them.
    "attention": "select 1 from ml.bug_forecast union all select 1 from ml.upload_forecast",
}


@dataclass(frozen=True)
class Answer:
    """A query on the forecast's connection. Its rows are those of CSV, JSON and the Python API."""

    query: str
    parameters: Sequence[object] | Mapping[str, object] = ()
    # The display names of the people who were left out.
    leavers: Sequence[str] = ()


@dataclass(frozen=True)
class Forecast:
    connection: Connection
    present: Present

    def has(self, task: str) -> bool:
        return bool(fetch_value(self.connection, f"select true from ({_FORECAST_ROWS[task]})"))

    def require(self, task: str) -> None:
        if not self.has(task):
            missing = {"developers": "uploads", "attention": "bugs and uploads"}.get(task, task)
            raise UserError(
                f"The loaded data allows no forecast of {task}: {missing} are not loaded up to "
                f"{self.present.day}. See `distrocast status`."
            )


def require_forecast(connection: Connection) -> Forecast:
    """Refuses half-built models, and a forecast of earlier data."""
    if require_build(connection) != run_fingerprint(connection, "forecast", "bugs"):
        raise UserError("There is no forecast for the current data. Run `distrocast forecast`.")
    return Forecast(connection, read_present(connection))


@contextmanager
def reading_forecast(*, spills: bool = False) -> Iterator[Forecast]:
    with reading(spills=spills, patient=False) as connection:
        yield require_forecast(connection)
