"""Keeps each fit on one core."""

from threadpoolctl import threadpool_limits


def one_thread() -> threadpool_limits:
    """More threads change the last digits, and stall when the cores are busy.

    Part of the limit is the process's, so fits that run side by side need one around them all.
    """
    return threadpool_limits(1)
