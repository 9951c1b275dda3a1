"""Turns the faults that a user can mend into the one error that users see."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from warehouse.errors import UserError
from warehouse.memory import with_memory_advice


@contextmanager
def faults_as_user_errors(also: type[Exception] = OSError) -> Iterator[None]:
    """Those of the machine, such as a full disk, and `also`. Any other is a bug of ours."""
    try:
        yield
    except (OSError, duckdb.OperationalError, duckdb.FatalException, also) as error:
        raise UserError(with_memory_advice(str(error))) from error
