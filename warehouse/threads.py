"""Overlaps work that lets go of Python's lock, as Arrow, zlib, DuckDB and scikit-learn do."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from warehouse.paths import choose_database, database_path

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def background(thread_count: int = 1) -> Iterator[ThreadPoolExecutor]:
    """A pool that is not waited for on leaving, so that Ctrl-C or an error shows at once."""
    # A new thread does not inherit the choice of warehouse.
    pool = ThreadPoolExecutor(
        thread_count, initializer=choose_database, initargs=(database_path(),)
    )
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def map_ahead(
    work: Callable[[Item], Result], items: Iterable[Item], ahead: int = 2
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, in order. Only a few are under way, which bounds their memory."""
    waiting: deque[tuple[Item, Future[Result]]] = deque()
    with background(ahead) as pool:
        for item in items:
            waiting.append((item, pool.submit(work, item)))
            if len(waiting) > ahead:
                first, future = waiting.popleft()
                yield first, future.result()
        for item, future in waiting:
            yield item, future.result()
