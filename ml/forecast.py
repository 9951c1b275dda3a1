"""`python -m ml.forecast`. `distrocast forecast` does the same, then prints the top lists."""

from warehouse.commands import DatabaseOption, run_command
from warehouse.terminal import note


def forecast(db: DatabaseOption = None) -> None:
    """Predict bugs and developers for the six months from the present."""
    from ml.outlook import run_forecasts

    for table, row_count in run_forecasts().items():
        note(f"Wrote {row_count:,} rows to ml.{table}.")


if __name__ == "__main__":
    run_command(forecast)
