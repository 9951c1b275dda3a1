"""Timing a function and a command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")
_KIB_PER_GIB = 2**20


class Race(NamedTuple):
    step: str
    peer: str
    our_seconds: float
    peer_seconds: float
    # How the two results compare.
    agreement: str


def timed(work: Callable[[], Value], repeats: int = 1) -> tuple[float, Value]:
    """The shortest of a few runs, and the result."""
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        value = work()
        seconds.append(time.perf_counter() - started)
    return min(seconds), value


def timed_command(*arguments: object) -> tuple[float, float]:
    """The seconds that a distrocast command takes, and its largest process in GiB."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "distrocast", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        messages = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(messages.decode())
    return time.perf_counter() - started, usage.ru_maxrss / _KIB_PER_GIB
