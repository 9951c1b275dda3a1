"""Forecasts the first release whose outcome is not yet fully observed."""

from dataclasses import asdict

from ml.default_model import predict_default
from ml.settings import Settings
from ml.store import record_run, replace_rows
from ml.tasks import TASKS
from warehouse.builds import require_build
from warehouse.connection import reading, writing
from warehouse.terminal import note, progress_bar

_ATTENTION_PARTS = {"bugs": "expected_bugs", "uploads": "no_upload_probability"}


def run_forecasts() -> None:
    forecasts, chosen = {}, {}
    with reading() as connection, progress_bar("Forecasting") as report:
        fingerprint = require_build(connection)
        settings = Settings.of_build(connection)
        for done, task in enumerate(TASKS):
            report(done, len(TASKS))
            source = task.default.examples
            for release_index in source.releases(connection, "is_forecast").values():
                examples = source.read(connection, release_index)
                problem = source.problem(examples, examples[examples["is_forecast"]], settings)
                prediction = predict_default(task, problem)
                forecasts[task.name] = [task.default.forecast(problem.target, prediction)]
                chosen[task.name] = prediction.parameters
    with writing() as connection:
        parts = [
            frame[["release", "package"]].assign(part=part, value=frame[part])
            for name, part in _ATTENTION_PARTS.items()
            for frame in forecasts.get(name, [])
        ]
        replace_rows(connection, "attention_parts", parts, command="forecast")
        for task in TASKS:
            if task.name not in forecasts:
                note(
                    f"Skipped {task.name}: a forecast needs a fully observed release with "
                    f"{task.name}. Load {task.what_to_load}."
                )
            replace_rows(connection, task.forecast_table, forecasts.get(task.name, []))
            parameters = {**asdict(settings), **chosen.get(task.name, {})}
            record_run(connection, "forecast", task.name, fingerprint, settings.seed, parameters)
