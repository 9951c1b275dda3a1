"""Reads a file that may be compressed, up to a limit."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from warehouse.errors import UserError

MIB = 2**20
# Debian's largest index unpacks to about 50 MiB.
MAX_UNPACKED_BYTES = 1024 * MIB

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def read_unpacked(path: Path, limit_bytes: int = MAX_UNPACKED_BYTES) -> bytes:
    content = bytearray()
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            while chunk := file.read(MIB):
                content += chunk
                if len(content) > limit_bytes:
                    raise UserError(f"{path}: unpacks to more than {limit_bytes // MIB} MiB.")
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise UserError(f"{path}: cannot be read: {error}") from error
    return bytes(content)


def as_text(content: bytes) -> str:
    """Old indices and changelogs hold stray Latin-1 bytes, which must not cost an entry."""
    text = content.decode("utf-8-sig", errors="replace")
    # One character is far quicker to look for than two.
    return text.replace("\r\n", "\n") if "\r" in text else text
