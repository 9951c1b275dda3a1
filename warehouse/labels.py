"""What every output must say about the data behind it."""

from warehouse.connection import Connection, fetch_value
from warehouse.terminal import note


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
