import bz2
import gzip
import lzma
import tracemalloc

import pytest

from ingest.files import MIB, as_text, read_unpacked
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


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (b"x", "line 1: longer than 32 MiB"),
        (b"\n", "more than 20,000,000 lines"),
        (b"x" * 127 + b"\n", "unpacks to more than 512 MiB"),
    ],
    ids=["one line", "empty lines", "ordinary lines"],
)
def test_eight_gigabytes_are_refused_under_a_cap_on_memory_and_time(
    warehouse, tmp_path, piece, message
):
    (tmp_path / "releases.csv.gz").write_bytes(gzip.compress(piece * (MIB // len(piece))) * 8192)
    capped = (
        "import resource, runpy; resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31)); "
        "resource.setrlimit(resource.RLIMIT_CPU, (20, 20)); runpy.run_module('ingest')"
    )
    result = warehouse.python("-c", capped, "tables", tmp_path, check=False)
    assert (result.returncode, message in result.stderr) == (1, True), result.stderr


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_each_kind_of_line_end_reads_alike(end):
    assert as_text(b"one" + end + b"two" + end) == "one\ntwo\n"
