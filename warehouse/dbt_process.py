"""The script that runs dbt in a process of its own, whose end is sure to free the warehouse."""

import gc
import os
import sys
import threading


def _exit_with_parent() -> None:
    # The parent never writes, so this returns when it dies. An orphan would keep the lock.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # dbt makes millions of objects that live to the end, and looking them over takes seconds.
    gc.set_threshold(200_000)

    from dbt.cli.main import cli

    cli()
