"""Forecasts the six months from the present."""

from dataclasses import asdict

from ml.default_model import DEFAULT, Predicted, predict_cutoff
from ml.examples import advice, cutoffs
from ml.history import remember_forecast
from ml.settings import Settings
from ml.store import record_run, replace_rows
from ml.task import Task
from ml.tasks import TASKS
from ml.threads import one_thread
from warehouse.builds import require_build
from warehouse.connection import reading, writing
from warehouse.present import read_present
from warehouse.terminal import note, progress_bar
from warehouse.threads import map_ahead


def run_forecasts() -> dict[str, int]:
    """Store every task's forecast. Returns the number of rows, by table."""
    forecasts, parameters = {}, {}
    with reading(spills=True) as connection, progress_bar("Forecasting") as report, one_thread():
        fingerprint, settings = require_build(connection), Settings.of_build(connection)
        present = read_present(connection)
        indices = {
            task: index
            for task in TASKS
            for index in cutoffs(connection, task.examples, "is_forecast").values()
        }

        def predict(task: Task) -> Predicted:
            return predict_cutoff(connection, task, indices[task], settings, "is_forecast")

        for task, (rows, predictions) in map_ahead(predict, indices):
            forecast = task.forecast_rows(rows, predictions[DEFAULT])
            forecasts[task] = forecast.assign(as_of_date=present.day, release=present.release)
            parameters[task] = predictions[DEFAULT].parameters
            report(len(forecasts), len(indices))
    with writing() as connection:
        for task in TASKS:
            if task not in forecasts:
                note(
                    f"Skipped {task.name}: not known {task.needed_span}up to {present.day}. "
                    f"{advice(connection, task)}"
                )
            frames = [forecasts[task]] if task in forecasts else []
            replace_rows(connection, task.forecast_table, frames)
            run = {**asdict(settings), **parameters.get(task, {})}
            record_run(connection, "forecast", task.name, fingerprint, settings.seed, run)
        remember_forecast(connection)
    return {task.forecast_table: len(rows) for task, rows in forecasts.items()}
