"""Forecasts the first release whose outcome is not yet fully observed."""

from dataclasses import asdict

from ml.settings import Settings
from ml.store import record_run, replace_rows
from ml.tasks import TASKS
from warehouse.builds import require_build
from warehouse.connection import reading, writing
from warehouse.terminal import note, progress_bar


def run_forecasts() -> None:
    forecasts = {}
    with reading() as connection, progress_bar("Forecasting") as report:
        fingerprint = require_build(connection)
        settings = Settings.of_build(connection)
        for done, task in enumerate(TASKS):
            report(done, len(TASKS))
            for release_index in task.releases(connection, "is_forecast").values():
                examples = task.examples(connection, release_index)
                problem = task.problem(examples, examples[examples["is_forecast"]], settings)
                forecasts[task.name] = [task.forecast(problem)]
    with writing() as connection:
        parts = [
            f[["release", "package"]].assign(part="expected_bugs", value=f["expected_bugs"])
            for f in forecasts.get("bugs", [])
        ]
        replace_rows(connection, "attention_parts", parts, command="forecast")
        for task in TASKS:
            if task.name not in forecasts:
                note(
                    f"Skipped {task.name}: a forecast needs a fully observed release with "
                    f"{task.name}. Load {task.what_to_load}."
                )
            replace_rows(connection, task.forecast_table, forecasts.get(task.name, []))
            record_run(
                connection, "forecast", task.name, fingerprint, settings.seed, asdict(settings)
            )
