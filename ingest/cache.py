"""Keeps downloads on disk, apart for each address."""

import gzip
import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit
from uuid import uuid4

from warehouse.paths import database_path

_PLAIN_NAME = re.compile(r"[A-Za-z0-9][\w.+~%-]{0,150}")


@dataclass(frozen=True)
class Cache:
    root: Path
    # Whether it is all there is, with no request allowed.
    offline: bool = False

    def folder(self, source: str, url: str) -> Path:
        return self.root / source / safe_name(f"{urlsplit(url).hostname}-{_digest(url)[:8]}")


def open_cache(directory: Path | None, offline: bool) -> Cache:
    return Cache((directory or database_path().with_name("distrocast-cache")).resolve(), offline)


def safe_name(text: str) -> str:
    """One path part, whatever a server put in the text. Different texts get different names."""
    name = quote(text, safe="+")
    return name if _PLAIN_NAME.fullmatch(name) else f"_{_digest(text)}"


def store(path: Path, content: bytes) -> None:
    """The file is whole or absent, wherever the process stops."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid4().hex}.part")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def store_packed(path: Path, content: bytes) -> None:
    store(path, gzip.compress(content, compresslevel=6, mtime=0))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
