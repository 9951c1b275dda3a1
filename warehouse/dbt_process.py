"""The script that runs dbt in a process of its own, whose end is sure to free the warehouse.

It prints a line of JSON for each error and for each step of progress.
"""

import gc
import json
import os
import sys
import threading
from typing import Any


def _exit_with_parent() -> None:
    # The parent never writes, so this returns when it dies. An orphan would keep the lock.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _tell(**message: object) -> None:
    # In one write, since dbt calls from several threads.
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def _on_event(event: Any) -> None:
    if event.info.level == "error" and event.info.name != "MainStackTrace":
        _tell(error=event.info.msg)
    elif event.info.name == "LogStartLine":
        _tell(done=event.data.index, total=event.data.total)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # dbt makes millions of objects that live to the end, and looking them over takes seconds.
    gc.set_threshold(200_000, 100)

    from dbt.cli.main import dbtRunner

    result = dbtRunner(callbacks=[_on_event]).invoke(sys.argv[1:])
    if result.exception:
        _tell(error=str(result.exception))
    gc.freeze()
    sys.exit(not result.success)
