"""Fetches a dump into the cache, and opens its files one at a time."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from ingest.cache import Cache, safe_name, store
from ingest.files import MIB, read_unpacked, refuse_oversize
from ingest.web import Client, FetchError
from warehouse.errors import UserError
from warehouse.terminal import note

# Ubuntu's, the largest of a distribution, takes about 800 MB.
_MAX_DUMP_BYTES = 16_384 * MIB
_MAX_FILE_BYTES = 256 * MIB
_SUFFIXES = (".json", ".json.gz")

Files = list[tuple[Path, Callable[[], bytes]]]


def fetch_dump(url: str, cache: Cache) -> Path:
    """The cached copy, which is fetched again only if the server has another."""
    path = cache.folder("osv", url) / safe_name(PurePosixPath(urlsplit(url).path).name)
    tag, draft = path.with_name(".etag"), path.with_name(".part")
    if cache.offline:
        if not path.is_file():
            raise UserError(f"{cache.root} has no copy of {url}, and --offline is set.")
        return path
    has_tag = path.is_file() and tag.is_file()
    client = Client({"If-None-Match": tag.read_text("latin-1")} if has_tag else {})
    note(f"Fetching {url}...")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            response = client.save(url, file, _MAX_DUMP_BYTES)
        if response is None:
            raise FetchError(f"{url} does not exist.")
        if response.status_code == HTTPStatus.OK:
            # A portal's page must not take the place of a good copy.
            if path.suffix == ".zip" and not zipfile.is_zipfile(draft):
                raise FetchError(f"{url} answered with something that is not a zip file.")
            tag.unlink(missing_ok=True)
            draft.replace(path)
            if "ETag" in response.headers:
                store(tag, response.headers["ETag"].encode("latin-1"))
    finally:
        draft.unlink(missing_ok=True)
    return path


@contextmanager
def opened_dump(path: Path) -> Iterator[tuple[Path, Files]]:
    """What the files' names are relative to, and each file with a function that reads it."""
    if path.is_dir():
        paths = sorted(file for file in path.rglob("*") if _is_json(file) and file.is_file())
        yield path, [(file, partial(read_unpacked, file, _MAX_FILE_BYTES)) for file in paths]
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        try:
            archive = zipfile.ZipFile(path)
        # The others are for a damaged name, and a damaged version number.
        except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError) as error:
            raise UserError(f"{path} is not a whole zip file. Is it cut short?") from error
        with archive:
            members = {path / item.filename.lstrip("/"): item for item in archive.infolist()}
            yield (
                path,
                [
                    (name, partial(_read_member, archive, member, name))
                    for name, member in members.items()
                    if _is_json(name) and name.suffix != ".gz"
                ],
            )
    else:
        yield path.parent, [(path, partial(read_unpacked, path, _MAX_FILE_BYTES))]


def _is_json(path: Path) -> bool:
    # macOS adds a ._NAME beside each file that it packs.
    return path.name.lower().endswith(_SUFFIXES) and not path.name.startswith(".")


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: Path) -> bytes:
    refuse_oversize(member.file_size, name, _MAX_FILE_BYTES)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    # A password or an unknown compression raises a RuntimeError.
    except (
        zipfile.BadZipFile,
        RuntimeError,
        OSError,
        EOFError,
        zlib.error,
        lzma.LZMAError,
    ) as error:
        raise UserError(f"{name}: cannot be read: {error}") from error
