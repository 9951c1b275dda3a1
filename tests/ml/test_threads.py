"""The limit on the threads of numerical libraries."""

from threadpoolctl import threadpool_info, threadpool_limits

import ml.learners  # noqa: F401  Loads BLAS and OpenMP.
from ml.threads import one_thread


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_overlapping_fits_keep_the_limit_until_the_last_ends_and_then_lift_it():
    with threadpool_limits(2):
        before = blas_threads()
        first, second = one_thread(), one_thread()
        first.__enter__()
        second.__enter__()
        assert {each["num_threads"] for each in threadpool_info()} == {1}
        first.__exit__(None, None, None)
        during = blas_threads()
        second.__exit__(None, None, None)
        assert (during, blas_threads()) == ({1}, before)
