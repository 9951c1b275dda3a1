"""`python -m ml.forecast`, which is also `distrocast forecast`."""

from ml.answers import print_summary
from warehouse.commands import DatabaseOption, run_command


def forecast(db: DatabaseOption = None) -> None:
    """Predict bugs and developers for the first release that is not yet fully observed.

    Writes ml.bug_forecast, ml.developer_forecast and ml.upload_forecast, and prints the top lists.
    """
    from ml.outlook import run_forecasts

    run_forecasts()
    print_summary()


if __name__ == "__main__":
    run_command(forecast)
