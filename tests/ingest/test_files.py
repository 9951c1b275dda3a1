import bz2
import gzip
import lzma
import tracemalloc

import pytest

from ingest.files import MIB, read_unpacked
from warehouse.errors import UserError

PACKERS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


def test_the_limit_is_inclusive(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(bytes(MIB))
    assert read_unpacked(path, MIB) == bytes(MIB)
    with pytest.raises(UserError, match="unpacks to more than"):
        read_unpacked(path, MIB - 1)


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_huge_file_is_refused_without_being_unpacked(tmp_path, suffix):
    path = tmp_path / f"file{suffix}"
    path.write_bytes(PACKERS[suffix](bytes(MIB)) * 2000)
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match=f"file{suffix}: unpacks to more than 2 MiB"):
            read_unpacked(path, 2 * MIB)
        assert tracemalloc.get_traced_memory()[1] < 32 * MIB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_cut_or_mislabelled_file_is_refused(tmp_path, suffix):
    path = tmp_path / f"file{suffix}"
    for content in (PACKERS[suffix](b"text" * 100)[:-5], b"plain text, not packed at all"):
        path.write_bytes(content)
        with pytest.raises(UserError, match=f"file{suffix}: cannot be read"):
            read_unpacked(path)
