"""Forecasts the first release whose outcome is not yet fully observed."""

from dataclasses import asdict, dataclass
from functools import partial

import pandas as pd

from ml.attention import predict_parts
from ml.default_model import forecast_rows
from ml.reuse import forecast_hash, inputs_hash, reusable_run
from ml.settings import Settings
from ml.store import record_run, replace_rows
from ml.task import Task
from ml.tasks import TASKS
from ml.threads import one_thread
from warehouse.builds import require_build
from warehouse.connection import Connection, another, fetch_value, reading, writing
from warehouse.terminal import note, progress_bar
from warehouse.threads import map_ahead


@dataclass(frozen=True)
class _Forecast:
    release_index: int
    rows: pd.DataFrame
    parameters: dict[str, object]
    is_stored: bool


def run_forecasts() -> dict[str, int]:
    """Stores every task's forecast. Returns the number of rows, by table."""
    forecasts = {}
    with reading(spills=True) as connection, progress_bar("Forecasting") as report, one_thread():
        fingerprint = require_build(connection)
        settings = Settings.of_build(connection)
        work = partial(_forecast, connection, settings)
        for done, (task, forecast) in enumerate(map_ahead(work, TASKS), start=1):
            report(done, len(TASKS))
            if forecast:
                forecasts[task.name] = forecast
        made = {(name, each.release_index): each.rows for name, each in forecasts.items()}
        present = fetch_value(connection, "select attention_index from training.build")
        parts = [] if present is None else predict_parts(connection, present, settings, made)
    with writing() as connection:
        replace_rows(connection, "attention_parts", parts, command="forecast")
        for task in TASKS:
            parameters = asdict(settings) | _store(connection, task, forecasts.get(task.name))
            record_run(connection, "forecast", task.name, fingerprint, settings.seed, parameters)
    return {t.forecast_table: len(forecasts[t.name].rows) for t in TASKS if t.name in forecasts}


def _forecast(shared: Connection, settings: Settings, task: Task) -> _Forecast | None:
    with another(shared) as connection:
        index = task.default.examples.forecast_index(connection)
        if index is None:
            return None
        inputs = inputs_hash(connection, task, index, settings.seed)
        if run := reusable_run(connection, task, inputs):
            rows = connection.sql(f"from ml.{task.forecast_table}").to_arrow_table().to_pandas()
            chosen = {name: value for name, value in run.items() if name not in asdict(settings)}
            return _Forecast(index, rows, chosen, is_stored=True)
        rows, parameters = forecast_rows(connection, task, index, settings)
        return _Forecast(index, rows, {**parameters, "inputs": inputs}, is_stored=False)


def _store(connection: Connection, task: Task, forecast: _Forecast | None) -> dict[str, object]:
    """Returns what is to be recorded of the run."""
    if forecast is None:
        note(
            f"Skipped {task.name}: a forecast needs a fully observed release with "
            f"{task.name}. Load {task.what_to_load}."
        )
        replace_rows(connection, task.forecast_table, [])
        return {}
    if not forecast.is_stored:
        replace_rows(connection, task.forecast_table, [forecast.rows])
    elif baseline := forecast.parameters.get("fallback"):
        note(f"Kept the forecast of {task.name}, which is the simple baseline `{baseline}`.")
    else:
        note(f"Kept the forecast of {task.name}: nothing that it rests on has changed.")
    return forecast.parameters | {"forecast": forecast_hash(connection, task)}
