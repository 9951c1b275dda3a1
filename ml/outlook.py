"""Forecasts the first release whose outcome is not yet fully observed."""

from dataclasses import asdict

from ml.attention import Known, predict_parts
from ml.default_model import DEFAULT, Predicted, predict_release
from ml.examples import releases
from ml.settings import Settings
from ml.store import record_run, replace_rows
from ml.task import Task
from ml.tasks import TASKS
from ml.threads import one_thread
from warehouse.builds import require_build
from warehouse.connection import fetch_value, reading, writing
from warehouse.terminal import note, progress_bar
from warehouse.threads import map_ahead


def run_forecasts() -> dict[str, int]:
    """Store every task's forecast. Returns the number of rows, by table."""
    forecasts, parameters = {}, {}
    known: Known = {}
    with reading(spills=True) as connection, progress_bar("Forecasting") as report, one_thread():
        fingerprint, settings = require_build(connection), Settings.of_build(connection)
        indices = {
            task: index
            for task in TASKS
            for index in releases(connection, task.examples, "is_forecast").values()
        }

        def predict(task: Task) -> Predicted:
            return predict_release(connection, task, indices[task], settings)

        for task, (rows, predictions) in map_ahead(predict, indices):
            forecasts[task] = task.forecast_rows(rows, predictions[DEFAULT])
            parameters[task] = predictions[DEFAULT].parameters
            known[task, indices[task]] = forecasts[task]
            report(len(forecasts), len(indices))
        present = fetch_value(connection, "select attention_index from training.build")
        parts = [] if present is None else predict_parts(connection, present, settings, known)
    with writing() as connection:
        replace_rows(connection, "attention_parts", parts, command="forecast")
        for task in TASKS:
            if task not in forecasts:
                note(
                    f"Skipped {task.name}: a forecast needs a fully observed release with "
                    f"{task.name}. Load {task.what_to_load}."
                )
            frames = [forecasts[task]] if task in forecasts else []
            replace_rows(connection, task.forecast_table, frames)
            run = {**asdict(settings), **parameters.get(task, {})}
            record_run(connection, "forecast", task.name, fingerprint, settings.seed, run)
    return {task.forecast_table: len(rows) for task, rows in forecasts.items()}
