"""What every output must say about the data behind it."""

from warehouse.connection import Connection, columns_and_rows, fetch_value
from warehouse.terminal import Format, note, print_rows, say


def bug_word(connection: Connection) -> str:
    """Where no tracker speaks for a package, what is counted is fixes, and is called so."""
    signal = fetch_value(connection, "select bug_signal from marts.dim_releases")
    return {"fixes": "fixes", "mixed": "bugs or fixes"}.get(signal, "bugs")


def simulated_mark(connection: Connection) -> str:
    """A suffix for titles."""
    is_simulated = fetch_value(connection, "select bool_or(is_simulated) from raw.loads")
    return " (simulated data)" if is_simulated else ""


def note_if_simulated(connection: Connection) -> None:
    """For output that has no title."""
    if simulated_mark(connection):
        note("This is simulated data.", "yellow")


def print_answer(
    connection: Connection,
    title: str,
    output_format: Format,
    query: str,
    parameters: object,
    if_empty: str = "",
) -> None:
    """Print a query's rows, marked if they are simulated."""
    title += simulated_mark(connection)
    if output_format is not Format.TABLE:
        note_if_simulated(connection)
    columns, rows = columns_and_rows(connection.execute(query, parameters))
    if rows or output_format is not Format.TABLE:
        print_rows(columns, rows, output_format, title)
    else:
        say(f"\n{title}", "bold")
        say(if_empty)
