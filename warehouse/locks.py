"""Waits for another process to let go of the warehouse. DuckDB has no way to queue for a file."""

import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from warehouse.errors import UserError

WAIT_VARIABLE = "DISTROCAST_WAIT"
_DEFAULT_SECONDS = 600
# Somebody is usually waiting for a reader's answer.
_BRIEF_SECONDS = 15
_POLL_SECONDS = 0.25
_HOLDER = re.compile(r"held in (.+? \(PID \d+\))")


class InUseError(UserError):
    def __init__(self, path: Path, duckdb_message: str) -> None:
        super().__init__(
            f"{path} is in use by another process, such as an open SQL shell or a "
            "running build. Close it or wait for it, then try again."
        )
        holder = _HOLDER.search(duckdb_message)
        self.awaited = f"{holder[1] if holder else 'another process'} to close {path}"


def when_free(attempt: Callable[[], object], *, patient: bool) -> None:
    """Repeat `attempt` for as long as it meets a lock and there is time left."""
    seconds = _wait_seconds() if patient else min(_wait_seconds(), _BRIEF_SECONDS)
    deadline = time.monotonic() + seconds
    is_announced = False
    while True:
        try:
            attempt()
            return
        except InUseError as error:
            if time.monotonic() >= deadline:
                raise
            if not is_announced:
                advice = f" {WAIT_VARIABLE} sets how long." if patient else ""
                print(f"Waiting up to {seconds} s for {error.awaited}.{advice}", file=sys.stderr)
                is_announced = True
            time.sleep(_POLL_SECONDS)


def _wait_seconds() -> int:
    chosen = os.environ.get(WAIT_VARIABLE) or str(_DEFAULT_SECONDS)
    if not re.fullmatch(r"[0-9]{1,9}", chosen):
        raise UserError(f"{WAIT_VARIABLE} is {chosen!r}. Write a number of seconds, such as 600.")
    return int(chosen)
