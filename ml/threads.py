"""Keeps each fit on one core."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from threadpoolctl import ThreadpoolController


class _SharedLimit:
    """The limit on BLAS holds for the whole process, so only the last thread to leave lifts it."""

    def __init__(self) -> None:
        self._lock, self._holder_count, self._limits = Lock(), 0, ExitStack()

    @contextmanager
    def held(self, libraries: ThreadpoolController) -> Iterator[None]:
        with self._lock:
            # One may have been loaded since the first holder came.
            if any(each["num_threads"] != 1 for each in libraries.info()):
                self._limits.enter_context(libraries.limit(limits=1))
            self._holder_count += 1
        try:
            yield
        finally:
            with self._lock:
                self._holder_count -= 1
                if not self._holder_count:
                    self._limits.close()


_BLAS_LIMIT = _SharedLimit()


@contextmanager
def one_thread() -> Iterator[None]:
    """More threads change the last digits, and stall when the cores are busy.

    The limit on OpenMP holds for the calling thread alone.
    """
    libraries = ThreadpoolController()
    blas, openmp = (libraries.select(user_api=name) for name in ("blas", "openmp"))
    with _BLAS_LIMIT.held(blas), openmp.limit(limits=1):
        yield
