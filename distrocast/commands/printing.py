"""How a command that answers begins and ends, and prints its rows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from distrocast.answers.forecast import Answer, Forecast, reading_forecast
from warehouse.connection import columns_and_rows
from warehouse.labels import note_if_simulated, simulated_mark
from warehouse.terminal import Format, note, print_rows, say


@contextmanager
def answering() -> Iterator[Forecast]:
    """A current forecast to read. Afterwards, says which day the answer speaks for."""
    with reading_forecast() as forecast:
        yield forecast
        note(forecast.present.explanation, "dim")


def print_answer(
    forecast: Forecast,
    answer: Answer,
    output_format: Format = Format.TABLE,
    *,
    title: str = "",
    shown: str = "*",
    if_empty: str = "None.",
) -> None:
    """Marked if the data is simulated. A table has a title, and only the columns `shown`."""
    connection = forecast.connection
    if output_format is not Format.TABLE:
        note_if_simulated(connection)
        shown = "*"
    title += simulated_mark(connection)
    result = connection.execute(f"select {shown} from ({answer.query})", answer.parameters)
    columns, rows = columns_and_rows(result)
    if rows or output_format is not Format.TABLE:
        print_rows(columns, rows, output_format, title)
    else:
        say(f"\n{title}", "bold")
        say(if_empty)


def without_phrase(leavers: Sequence[str]) -> str:
    return f", without {' and '.join(leavers)}" if leavers else ""
