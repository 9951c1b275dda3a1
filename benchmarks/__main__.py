import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.commands import time_commands
from benchmarks.measure import apart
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
            timings = list(time_commands(directory, scale, seed, evaluate=evaluate))
            print_rows(["command", "seconds", "GiB"], timings, title=f"Scale {scale} (simulated)")
            if scale is Scale.PAPER:
                apart("benchmarks.peers:race_peers", directory, index, docs)


if __name__ == "__main__":
    run_command(benchmark)
