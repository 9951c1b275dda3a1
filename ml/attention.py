"""The two predictions that the attention list joins. reports.rpt_attention holds its formula."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ml.bugs.task import BUGS
from ml.default_model import forecast_rows
from ml.settings import Settings
from ml.uploads.task import UPLOADS
from warehouse.connection import Connection
from warehouse.labels import bug_word
from warehouse.terminal import note, progress_bar

ATTENTION = "attention"
# Forecasts that are at hand, by task and release index.
Made = Mapping[tuple[str, int], pd.DataFrame]
# Each part's task, and how far its release lies ahead: a release's bugs arrive in the next cycle.
_PARTS = {"expected_bugs": (BUGS, 0), "no_upload_probability": (UPLOADS, 1)}


def predict_parts(
    connection: Connection,
    release_index: int,
    settings: Settings,
    made: Made,
) -> list[pd.DataFrame]:
    """Rows of ml.attention_parts."""
    parts = []
    for part, (task, ahead) in _PARTS.items():
        index = release_index + ahead
        rows = made.get((task.name, index))
        if rows is None and index in task.default.examples.releases(connection).values():
            rows, _ = forecast_rows(connection, task, index, settings)
        if rows is not None:
            parts.append(rows[["release", "package"]].assign(part=part, value=rows[part]))
    return parts


def backtest_parts(
    connection: Connection,
    wanted: Sequence[str],
    default_count: int,
    settings: Settings,
    made: Made,
) -> list[pd.DataFrame]:
    """The parts for releases after which both bugs and uploads are known."""
    cycles = UPLOADS.examples.releases(connection, "is_eligible").values()
    windows = BUGS.examples.releases(connection, "is_eligible")
    scorable = {release: index for release, index in windows.items() if index + 1 in cycles}
    chosen = [name for name in wanted or list(scorable)[-default_count:] if name in scorable]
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
            parts += predict_parts(connection, scorable[release], settings, made)
    return parts
