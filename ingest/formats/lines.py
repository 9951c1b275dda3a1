"""Views of a text's lines, with no Python loop over them."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Positions = NDArray[np.int64]
Flags = NDArray[np.bool_]


def line_starts(data: bytes) -> Positions:
    """Where each line starts, and then where the last line feed ends."""
    return np.concatenate([[0], np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1])


def slices(data: bytes, offsets: Positions) -> pa.Array:
    """The text from each offset to the next, without a copy."""
    return pa.LargeStringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(offsets.astype(np.int64)), pa.py_buffer(data)
    )


def as_flags(values: pa.Array) -> Flags:
    """Null is false."""
    flags: Flags = values.fill_null(False).to_numpy(zero_copy_only=False)
    return flags
