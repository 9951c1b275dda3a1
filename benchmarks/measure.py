"""Timing a function and a command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeVar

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


def apart(function_name: str, *arguments: object) -> Any:
    """Calls `module:function` in another process. A command's peak memory starts at this one's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_call, function_name, *arguments).result()


def _call(function_name: str, *arguments: object) -> Any:
    return resolve_name(function_name)(*arguments)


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
