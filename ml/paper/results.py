"""Shows a backtest in the terminal, and writes its tables and figures to a directory."""

from itertools import product
from pathlib import Path

from ml.backtest import Backtest
from ml.paper.figures import write_figures
from ml.paper.files import write_table
from ml.paper.tables import paper_tables
from warehouse.connection import reading
from warehouse.terminal import note, print_rows, say

_TABLE_FILES = [
    f"table{number}{part}.{suffix}"
    for number, part, suffix in product(
        (1, 2, 3),
        ("", "_significance", "_choices", "_checks", "_calibration"),
        ("md", "csv", "json", "tex"),
    )
]


def present(backtest: Backtest, directory: Path) -> None:
    # An earlier run's tables would pass for this one's.
    for name in _TABLE_FILES:
        (directory / name).unlink(missing_ok=True)
    run = {
        "fingerprint": backtest.fingerprint,
        "seed": backtest.settings.seed,
        "parameters": {task: backtest.parameters(task) for task in backtest.outcomes},
    }
    with reading() as connection:
        for table in paper_tables(connection, backtest):
            write_table(directory, table, run)
            print_rows(table.columns, table.rows, title=table.title)
            for line in table.notes:
                say(line, "dim")
        write_figures(connection, directory)
    note(f"\nWrote the tables and figures to {directory}")
