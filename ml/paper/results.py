"""Shows a backtest in the terminal, and writes its tables and figures to a directory."""

from pathlib import Path

from ml.outcomes import Backtest
from ml.paper.figures import write_figures
from ml.paper.files import remove_tables, write_table
from ml.paper.folder import writing_results
from ml.paper.tables import for_the_terminal, paper_tables
from warehouse.connection import reading
from warehouse.terminal import note, print_rows, say


def present(backtest: Backtest, directory: Path) -> None:
    with reading() as connection, writing_results(directory):
        tables = paper_tables(connection, backtest)
        # An earlier run's tables would pass for this one's.
        remove_tables(directory, {table.task for table in tables}, backtest.fingerprint)
        for table in tables:
            run = {
                "fingerprint": backtest.fingerprint,
                "seed": backtest.settings.seed,
                "parameters": backtest.parameters(table.task),
            }
            write_table(directory, table, run)
            shown = for_the_terminal(table)
            print_rows(shown.columns, shown.rows, title=shown.title)
            for line in shown.notes:
                say(line, "dim")
        write_figures(connection, directory)
    note(f"\nWrote the {'tables and ' if tables else ''}figures to {directory}")
