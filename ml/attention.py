"""The two predictions that the attention list joins. reports.rpt_attention holds its formula."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from ml.default_model import DEFAULT, predict_cutoff
from ml.examples import cutoffs, scorable_cutoffs
from ml.settings import Settings
from ml.task import Task
from ml.tasks import BUGS, UPLOADS
from warehouse.connection import Connection
from warehouse.labels import bug_word
from warehouse.terminal import note, progress_bar

ATTENTION = "attention"
# The column that the list takes from each task's forecast, and how many releases ahead: the six
# months after a release are its own bug window, and the next release's cycle of uploads.
PARTS = {BUGS: ("expected_bugs", 0), UPLOADS: ("no_upload_probability", 1)}
# The forecasts that this run has already made, by task and release index.
Known = dict[tuple[Task, int], pd.DataFrame]


def predict_parts(
    connection: Connection, cutoff_index: int, settings: Settings, known: Known
) -> list[pd.DataFrame]:
    """Rows of ml.attention_parts."""
    parts, settings = [], replace(settings, ablation=False)
    for task, (part, ahead) in PARTS.items():
        index = cutoff_index + ahead
        forecast = known.get((task, index))
        if forecast is None and index in cutoffs(connection, task.examples).values():
            rows, predictions = predict_cutoff(connection, task, index, settings)
            forecast = task.forecast_rows(rows, predictions[DEFAULT])
        if forecast is not None:
            parts.append(forecast[["release", "package"]].assign(part=part, value=forecast[part]))
    return parts


def backtest_parts(
    connection: Connection, wanted: Sequence[str], count: int, settings: Settings, known: Known
) -> list[pd.DataFrame]:
    """The parts for the `wanted` releases, or else for the last `count` that can be scored."""
    cycles = scorable_cutoffs(connection, UPLOADS).values()
    windows = scorable_cutoffs(connection, BUGS)
    scorable = {release: index for release, index in windows.items() if index + 1 in cycles}
    chosen = [name for name in wanted or list(scorable)[-count:] if name in scorable]
    if bug_word(connection) == "fixes":
        note(
            f"Skipped {ATTENTION}: a fix needs an upload, so fixes cannot test it. "
            "Load reports with `distrocast ingest launchpad` or `distrocast ingest tables`."
        )
        return []
    if not chosen:
        note(
            f"Skipped {ATTENTION}: it needs a test release with both bugs and uploads in the six "
            "months after it. Load the one that is missing with `distrocast ingest`."
        )
        return []
    parts = []
    with progress_bar(f"Backtesting {ATTENTION}") as report:
        for done, release in enumerate(chosen):
            report(done, len(chosen))
            parts += predict_parts(connection, scorable[release], settings, known)
    return parts
