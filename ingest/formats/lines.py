"""Views of a text's lines, with no Python loop over them."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Positions = NDArray[np.int64]
Flags = NDArray[np.bool_]
# So that the flags of a piece stay in the processor's cache.
_PIECE_BYTES = 2**17


def line_starts(data: bytes) -> Positions:
    """Where each line starts, and then where the last line feed ends."""
    characters = np.frombuffer(data, np.uint8)
    starts = [
        np.flatnonzero(characters[offset : offset + _PIECE_BYTES] == ord("\n")) + (offset + 1)
        for offset in range(0, len(data), _PIECE_BYTES)
    ]
    return np.concatenate([[0], *starts])


def slices(data: bytes, offsets: Positions) -> pa.Array:
    """The text from each offset to the next, without a copy."""
    return pa.LargeStringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(np.asarray(offsets, np.int64)), pa.py_buffer(data)
    )


def as_flags(values: pa.Array) -> Flags:
    """Null is false."""
    flags: Flags = values.fill_null(False).to_numpy(zero_copy_only=False)
    return flags
