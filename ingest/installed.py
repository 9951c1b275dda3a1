"""What is installed under a root, by the database of dpkg or of apk."""

import re
from pathlib import Path
from typing import NamedTuple

from ingest.files import as_text, read_unpacked
from ingest.formats.indices import Index, read_status
from ingest.rooted import find_file, find_path
from ingest.tar_roots import opened_root
from warehouse.errors import UserError
from warehouse.terminal import note

STATUS = "var/lib/dpkg/status"
# A distroless image has a file for each package here.
_STATUS_FOLDER = f"{STATUS}.d"
_APK_DATABASES = ("lib/apk/db/installed", "usr/lib/apk/db/installed")
_APK_NAMES = re.compile(r"^([Po]):(\S+)", re.M)


class StatusFile(NamedTuple):
    path: Path
    content: bytes
    stanzas: Index


def read_status_files(root: Path) -> list[StatusFile]:
    folder = find_path(root, _STATUS_FOLDER)
    names = sorted(path.name for path in folder.glob("*")) if folder else []
    others = (f"{_STATUS_FOLDER}/{name}" for name in names if not name.endswith(".md5sums"))
    paths = dict.fromkeys(find_file(root, name) for name in (STATUS, *others))
    contents = {path: read_unpacked(path) for path in paths if path}
    return [StatusFile(path, content, read_status(content)) for path, content in contents.items()]


def find_apk_database(root: Path) -> Path | None:
    return next(filter(None, (find_file(root, name) for name in _APK_DATABASES)), None)


def installed_sources(location: Path) -> dict[str, str]:
    """The source package of each installed binary, in a directory or a tar file."""
    sources: dict[str, str] = {}
    with opened_root(location) as root:
        for path, _, (rows, problems) in read_status_files(root):
            names = (rows[column].to_pylist() for column in ("binary_name", "package"))
            sources.update(zip(*names, strict=True))
            for line, _, reason, detail in problems:
                if reason == "damaged_stanza":
                    note(f"{path.name}: the stanza at line {line} is left out ({detail}).")
        if database := find_apk_database(root):
            for stanza in as_text(read_unpacked(database)).split("\n\n"):
                if "P" in (fields := dict(_APK_NAMES.findall(stanza))):
                    sources[fields["P"]] = fields.get("o") or fields["P"]
    if not sources:
        raise UserError(
            f"{location} has no installed package in {STATUS}, {_STATUS_FOLDER} or "
            f"{_APK_DATABASES[0]}. --root takes the root of a system that uses dpkg or apk."
        )
    return sources
