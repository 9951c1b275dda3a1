"""Reads a file that may be compressed, up to a limit."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from warehouse.errors import UserError

MIB = 2**20
# Debian's largest index unpacks to about 50 MiB in 1.2 million lines, the longest of 75 KB.
MAX_UNPACKED_BYTES = 512 * MIB
MAX_LINE_BYTES = 32 * MIB
MAX_LINE_COUNT = 20_000_000
_PIECE_BYTES = 2**14

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def read_unpacked(path: Path, limit_bytes: int = MAX_UNPACKED_BYTES) -> bytes:
    chunks = []
    size = line_count = line_size = 0
    is_text = path.suffix.lower() not in (".parquet", ".xlsx")
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            while chunk := file.read(MIB):
                chunks.append(chunk)
                size += len(chunk)
                line_count += chunk.count(b"\n") or chunk.count(b"\r")
                last_end = chunk.rfind(b"\n")
                last_end = max(last_end, chunk.rfind(b"\r", last_end + 1))
                line_size = len(chunk) - last_end - 1 + (line_size if last_end < 0 else 0)
                refuse_oversize(size, path, limit_bytes)
                if is_text and line_count > MAX_LINE_COUNT:
                    raise UserError(f"{path}: has more than {MAX_LINE_COUNT:,} lines.")
                if is_text and line_size > MAX_LINE_BYTES:
                    limit = MAX_LINE_BYTES // MIB
                    raise UserError(f"{path}, line {line_count + 1}: longer than {limit} MiB.")
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise UserError(f"{path}: cannot be read: {error}") from error
    return b"".join(chunks)


def refuse_oversize(size: int, path: Path, limit_bytes: int) -> None:
    if size > limit_bytes:
        raise UserError(f"{path}: unpacks to more than {limit_bytes // MIB} MiB.")


def as_strict_text(content: bytes, path: Path) -> str:
    """For a user's own file, which they can save again. Every line end becomes a newline."""
    try:
        text = content.decode("utf-8-sig")
        # UTF-16 without a byte-order mark decodes, but to text full of these.
        if b"\0" in content:
            raise UnicodeDecodeError("utf-8", content, content.index(b"\0"), 0, "")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, row {line}: not UTF-8 text. Save it as CSV UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def as_utf8(content: bytes) -> bytes:
    """Old indices and changelogs hold stray Latin-1 bytes, which must not cost an entry."""
    data = content.removeprefix(codecs.BOM_UTF8)
    if not (data.isascii() or _is_utf8(data)):
        data = data.decode(errors="replace").encode()
    # One character is far quicker to look for than two.
    return data.replace(b"\r\n" if b"\n" in data else b"\r", b"\n") if b"\r" in data else data


def _is_utf8(data: bytes) -> bool:
    # In pieces, because one wide character makes a whole text several times slower to decode.
    pieces = (data[start : start + _PIECE_BYTES] for start in range(0, len(data), _PIECE_BYTES))
    try:
        return all(codecs.iterdecode(pieces, "utf-8"))
    except UnicodeDecodeError:
        return False


def as_text(content: bytes) -> str:
    return as_utf8(content).decode()
