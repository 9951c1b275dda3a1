import os
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.commands import time_commands
from benchmarks.features import race_features
from benchmarks.readers import race_changelogs, race_index
from benchmarks.training import race_forest, race_ranker
from ingest.simulation.scales import Scale
from warehouse.commands import run_command, split_list
from warehouse.paths import DATABASE_VARIABLE
from warehouse.terminal import print_rows, progress_bar


def benchmark(
    scales: Annotated[str, typer.Option(help="Of small, paper and 10x.")] = "small,paper,10x",
    seed: int = 2027,
    index: Annotated[Path | None, typer.Option(help="A real Packages file to read.")] = None,
    docs: Annotated[Path, typer.Option(help="Where real changelogs are.")] = Path("/usr/share/doc"),
    evaluate: Annotated[bool, typer.Option(help="Time the whole backtest, except at 10x.")] = True,
) -> None:
    """Time each command on simulated data, and race each step against its peer at paper size."""
    for scale in map(Scale, split_list(scales)):
        with (
            TemporaryDirectory(prefix="distrocast-bench-") as name,
            progress_bar(f"Timing {scale}"),
        ):
            directory = Path(name)
            os.environ[DATABASE_VARIABLE] = str(directory / "bench.duckdb")
            with_backtest = evaluate and scale is not Scale.TEN_TIMES
            timings = list(time_commands(directory, scale, seed, evaluate=with_backtest))
            print_rows(["command", "seconds", "GiB"], timings, title=f"Scale {scale} (simulated)")
            if scale is Scale.PAPER:
                _race_peers(directory, index, docs)


def _race_peers(directory: Path, index: Path | None, docs: Path) -> None:
    simulated_index = max(directory.glob("archive/dists/*/universe/*/Packages.gz"))
    changelogs = {path.resolve() for path in docs.glob("*/changelog.Debian.gz") if path.exists()}
    # python-debian warns of each odd line.
    with warnings.catch_warnings(action="ignore"):
        races = [
            race_index(index or simulated_index),
            race_changelogs(sorted(changelogs or directory.glob("changelogs/**/changelog"))),
            race_features(),
            race_ranker("lr_auto"),
            race_ranker("mlp_depn"),
            race_forest(),
        ]
    rows = [(*race[:4], race.peer_seconds / race.our_seconds, race.agreement) for race in races]
    print_rows(["step", "peer", "ours, s", "peer, s", "ratio", "results"], rows, title="Peers")


run_command(benchmark)
