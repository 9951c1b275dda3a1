"""Whether two versions of the project gave a backtest the same scores."""

from pathlib import Path

from benchmarks.rows import print_row
from warehouse.connection import reading
from warehouse.paths import using_database

_METRICS = "select (task, model, release, metric), value from ml.metrics where isfinite(value)"
_ROUNDING = 1e-9


def compare(source: str, database: Path, peer_database: Path) -> None:
    ours, theirs = _metrics(database), _metrics(peer_database)
    gaps = {key: abs(ours[key] - theirs[key]) for key in ours.keys() & theirs.keys()}
    moved = [key for key, gap in gaps.items() if gap > _ROUNDING]
    remark = (
        f"{len(moved):,} of {len(gaps):,} shared differ; {len(ours):,} and {len(theirs):,} in all"
    )
    if moved:
        models = sorted({f"{task} {model}" for task, model, *_ in moved})
        remark += f"; by up to {max(gaps.values()):.3g}, in {', '.join(models)}"
    print_row(source, "its metrics", None, remark=remark)


def _metrics(database: Path) -> dict[tuple[str, ...], float]:
    with using_database(database), reading() as connection:
        return dict(connection.execute(_METRICS).fetchall())
