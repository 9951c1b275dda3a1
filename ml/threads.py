"""Keeps each fit on one core."""

from threadpoolctl import threadpool_limits


def one_thread() -> threadpool_limits:
    """More threads change the last digits, and stall when the cores are busy.

    The limit on BLAS holds for the whole process, so fits in parallel threads need one around all.
    """
    return threadpool_limits(1)
