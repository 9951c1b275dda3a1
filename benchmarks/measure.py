"""Timing a function and a command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeVar

from warehouse.errors import UserError

Value = TypeVar("Value")
_KIB_PER_GIB = 2**20


class Race(NamedTuple):
    step: str
    peer: str
    our_seconds: float
    peer_seconds: float
    # How the two results compare.
    agreement: str


class Usage(NamedTuple):
    seconds: float
    # With that of the processes that it starts.
    cpu_seconds: float | None = None
    # The peak of the largest process.
    gib: float | None = None


class CommandError(UserError):
    """The command that was timed failed."""


def total(usages: Iterable[Usage]) -> Usage:
    """Of commands that ran one after another."""
    seconds, cpu_seconds, gibs = zip(*usages, strict=True)
    return Usage(sum(seconds), sum(cpu_seconds), max(gibs))


def timed(work: Callable[[], Value], repeats: int = 1) -> tuple[float, Value]:
    """The shortest of a few runs, and the result."""
    usage, value = timed_call(work, repeats)
    return usage.seconds, value


def timed_call(work: Callable[[], Value], repeats: int = 1) -> tuple[Usage, Value]:
    """Likewise, with the CPU time of this process."""
    usages = []
    for _ in range(repeats):
        started, cpu_started = time.perf_counter(), time.process_time()
        value = work()
        usages.append((time.perf_counter() - started, time.process_time() - cpu_started))
    return Usage(*map(min, zip(*usages, strict=True))), value


def apart(function_name: str, *arguments: object) -> Any:
    """Calls `module:function` in another process. A command's peak memory starts at this one's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_call, function_name, *arguments).result()


def _call(function_name: str, *arguments: object) -> Any:
    try:
        return resolve_name(function_name)(*arguments)
    finally:
        # Or this process would wait five minutes for joblib's idle workers to end.
        if loky := sys.modules.get("joblib.externals.loky"):
            loky.get_reusable_executor(reuse=True).shutdown()


def timed_command(
    *arguments: object, directory: Path | None = None, variables: Mapping[str, str] = {}
) -> Usage:
    """One of distrocast's."""
    return timed_process([sys.executable, "-m", "distrocast", *arguments], directory, variables)


def timed_process(
    command: Sequence[object], directory: Path | None = None, variables: Mapping[str, str] = {}
) -> Usage:
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)),
        cwd=directory,
        env={**os.environ, **variables},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as process:
        messages = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        ending = f"Ended with {os.waitstatus_to_exitcode(status)}."
        raise CommandError(messages.decode(errors="replace").strip() or ending)
    seconds = time.perf_counter() - started
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _KIB_PER_GIB)


def output_of(*command: object, given: bytes | None = None) -> str:
    """Of a command that is not timed."""
    result = subprocess.run(list(map(str, command)), input=given, capture_output=True)
    if result.returncode:
        raise UserError(f"{' '.join(map(str, command))}: {result.stderr.decode(errors='replace')}")
    return result.stdout.decode().strip()
