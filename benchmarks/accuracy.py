"""`make accuracy`: backtests every model on every real data set at hand, for docs/accuracy.md."""

import tarfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.accuracy_page import DataSet, Results, accuracy_page, read_results
from benchmarks.measure import timed_command
from ml.workbench import evaluate
from warehouse.commands import run_command, split_list
from warehouse.connection import reading
from warehouse.errors import UserError
from warehouse.paths import using_database
from warehouse.terminal import note

_PROJECT = Path(__file__).resolve().parent.parent
PAGE = _PROJECT / "docs" / "accuracy.md"
DATA_SETS = [
    *(
        DataSet(name, name, "2018-01,2018-07,2019-01", "2020-01-01", is_collection=True)
        for name in ("alpine", "void", "macports")
    ),
    DataSet("ubuntu-cves", "ubuntu-cves", "zesty,artful,bionic,cosmic,disco,eoan"),
    DataSet("ubuntu-developers", "ubuntu-developers", "wily"),
    DataSet("ubuntu-jaunty", "ubuntu-jaunty-root.tar.xz", "hardy,intrepid,jaunty"),
]


def accuracy(
    data: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder of data sets.")
    ] = _PROJECT.parent / "shared" / "data",
    sets: Annotated[str | None, typer.Option(metavar="a,b", help="Default: all.")] = None,
    models: Annotated[str | None, typer.Option(metavar="a,b", help="Default: all.")] = None,
    test_releases: Annotated[
        str | None, typer.Option(metavar="a,b", help="In place of each set's own.")
    ] = None,
    keep: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the warehouses here, and use them again."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Default: docs/accuracy.md, or standard output if sets, models or releases are "
            "chosen.",
        ),
    ] = None,
) -> None:
    """Load, build and backtest each real data set, and write the page of results."""
    known = {each.name: each for each in DATA_SETS}
    if unknown := [name for name in split_list(sets) if name not in known]:
        raise UserError(f"There is no set {unknown[0]}. Sets: {', '.join(known)}.")
    results, skipped = [], []
    for name in split_list(sets) or known:
        data_set = replace(known[name], test_releases=test_releases or known[name].test_releases)
        if (data / data_set.file_name).exists():
            results.append(_measure(data_set, data, models, keep))
        else:
            note(f"Skipped {name}: there is no {data / data_set.file_name}.")
            skipped.append(name)
    if not results:
        raise UserError(f"{data} holds none of the sets. Name their folder with --data.")
    page = accuracy_page(results, skipped)
    # Part of the results must not replace the whole.
    if path := output or (None if sets or models or test_releases else PAGE):
        path.write_text(page, encoding="utf-8")
        note(f"Wrote {path}")
    else:
        print(page, end="")


def _measure(data_set: DataSet, data: Path, models: str | None, keep: Path | None) -> Results:
    note(f"Building {data_set.name}...")
    with TemporaryDirectory(prefix="distrocast-accuracy-") as scratch:
        database = (keep or Path(scratch)) / f"{data_set.name}.duckdb"
        source = data / data_set.file_name
        if source.is_dir():
            until = ["--complete-until", data_set.complete_until] if data_set.complete_until else []
            arguments: list[object] = ["tables", source, *until]
        else:
            root = Path(scratch, "root")
            with tarfile.open(source) as archive:
                archive.extractall(root, filter="data")
            arguments = ["system", "--root", root, "--fresh"]
        timed_command("ingest", *arguments, "--db", database)
        timed_command("build", "--db", database)
        with using_database(database):
            backtest = evaluate(None, models, data_set.test_releases, store=True)
            with reading() as connection:
                return read_results(connection, data_set, backtest)


if __name__ == "__main__":
    run_command(accuracy)
