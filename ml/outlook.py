"""Forecasts the first release whose outcome is not yet fully observed."""

from ml.store import record_run, replace_rows
from ml.tasks import TASKS
from warehouse.builds import require_build
from warehouse.connection import reading, writing
from warehouse.terminal import note


def run_forecasts() -> None:
    forecasts = {}
    with reading() as connection:
        fingerprint = require_build(connection)
        for task in TASKS:
            examples = task.examples(connection)
            rows = examples[examples["is_forecast"]]
            if rows.empty:
                note(
                    f"Skipped {task.name}: a forecast needs a fully observed release with "
                    f"{task.name}. Load {task.what_to_load}."
                )
            else:
                forecasts[task.name] = [task.forecast(*task.inputs(examples, rows))]
    with writing() as connection:
        for task in TASKS:
            replace_rows(connection, task.forecast_table, forecasts.get(task.name, []))
            record_run(connection, "forecast", task.name, fingerprint)
