"""Makes a directory of a root that was exported as a tar file, with the files that are read."""

import lzma
import re
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from ingest.files import MIB
from warehouse.errors import UserError

_WANTED = re.compile(
    r"(^|/)(dpkg/status(\.d/[^/]+)?|apk/db/installed|(os|lsb)-release[^/]*|debian_version)$"
    r"|(^|/)doc/.*/changelog[^/]*$"
)
# Only a saved image, which holds layers, has one of these at its top.
_IMAGE_FILES = ("manifest.json", "oci-layout")
_SYSTEM_FOLDERS = ("etc", "lib", "usr", "var")
_MAX_TOTAL_BYTES = 4096 * MIB
# tarfile raises the last two for a hard link that leads nowhere, or round in a circle.
_DAMAGE = (
    tarfile.TarError,
    OSError,
    EOFError,
    lzma.LZMAError,
    zlib.error,
    KeyError,
    RecursionError,
)


@contextmanager
def opened_root(location: Path) -> Iterator[Path]:
    if not location.is_file():
        yield location
        return
    with TemporaryDirectory(prefix="distrocast-root-") as name:
        root = Path(name).resolve()
        try:
            with tarfile.open(location) as archive:
                _unpack(archive, root, location)
        except _DAMAGE as error:
            cause = str(error).partition(":\n")[0]
            raise UserError(f"{location} cannot be read as a tar file: {cause}.") from error
        # As `tar cf root.tar rootfs` writes it.
        tops = [path for path in root.iterdir() if path.name not in _SYSTEM_FOLDERS]
        if len(list(root.iterdir())) == len(tops) == 1 and not tops[0].is_symlink():
            root = tops[0]
        try:
            yield root
        except UserError as error:
            raise UserError(str(error).replace(str(root), str(location))) from error


def _unpack(archive: tarfile.TarFile, root: Path, location: Path) -> None:
    """tarfile's own filter refuses absolute links, which a root is full of."""
    links = {}
    total_bytes = 0
    for member in archive:
        name = PurePosixPath(member.name.lstrip("/"))
        if ".." in name.parts:
            raise UserError(f"{location}: {member.name} leads out of the root.")
        if str(name) in _IMAGE_FILES and _holds_layers(archive):
            raise UserError(
                f"{location} is a saved image, not a root. Export a container of it instead: "
                "`docker export $(docker create IMAGE) > root.tar`."
            )
        if member.issym():
            links[root / name] = member.linkname
        elif _WANTED.search(str(name)) and (content := archive.extractfile(member)):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            total_bytes += member.size
            if total_bytes > _MAX_TOTAL_BYTES:
                raise UserError(f"{location}: unpacks to more than {_MAX_TOTAL_BYTES // MIB} MiB.")
            with (root / name).open("wb") as file:
                shutil.copyfileobj(content, file)
                # A hard link has no size of its own.
                total_bytes += file.tell() - member.size
    # Last, and never one below another, so that nothing is written through a link.
    for path, target in links.items():
        if target and links.keys().isdisjoint(path.parents) and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(target)


def _holds_layers(archive: tarfile.TarFile) -> bool:
    return any(re.search(r"blobs/sha256/|\.tar$", name) for name in archive.getnames())
