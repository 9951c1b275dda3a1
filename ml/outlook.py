"""Forecasts the first release whose outcome is not yet fully observed."""

from dataclasses import asdict

from ml.attention import predict_parts
from ml.default_model import forecast_rows
from ml.settings import Settings
from ml.store import record_run, replace_rows
from ml.tasks import TASKS
from warehouse.builds import require_build
from warehouse.connection import fetch_value, reading, writing
from warehouse.terminal import note, progress_bar


def run_forecasts() -> None:
    made, chosen = {}, {}
    with reading() as connection, progress_bar("Forecasting") as report:
        fingerprint = require_build(connection)
        settings = Settings.of_build(connection)
        for done, task in enumerate(TASKS):
            report(done, len(TASKS))
            for index in task.default.examples.releases(connection, "is_forecast").values():
                made[task.name, index], chosen[task.name] = forecast_rows(
                    connection, task, index, settings
                )
        present = fetch_value(connection, "select attention_index from training.build")
        parts = [] if present is None else predict_parts(connection, present, settings, made)
    with writing() as connection:
        replace_rows(connection, "attention_parts", parts, command="forecast")
        for task in TASKS:
            frames = [rows for (name, _), rows in made.items() if name == task.name]
            if not frames:
                note(
                    f"Skipped {task.name}: a forecast needs a fully observed release with "
                    f"{task.name}. Load {task.what_to_load}."
                )
            replace_rows(connection, task.forecast_table, frames)
            parameters = {**asdict(settings), **chosen.get(task.name, {})}
            record_run(connection, "forecast", task.name, fingerprint, settings.seed, parameters)
