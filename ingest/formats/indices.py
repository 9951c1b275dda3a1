"""Reads Packages, Sources and dpkg's status file into the columns of `raw`."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from ingest.formats.stanzas import read_stanzas
from warehouse.errors import UserError

_BINARY_TEXTS = ["architecture", "section", "maintainer", "depends", "pre-depends", "provides"]
_BINARY_FIELDS = ["package", "version", "source", "size", "installed-size", *_BINARY_TEXTS]
_SOURCE_TEXTS = ["package", "version", "section", "maintainer", "uploaders", "directory"]
_SOURCE_FIELD = r"^(?P<name>[^\s(]+)\s*(?:\(\s*(?P<version>[^\s)]+)\s*\))?$"
# dpkg keeps a stanza for a package whose files are gone.
_REMOVED_STATUS = r"\b(not-installed|config-files)$"


def read_packages(content: bytes, path: Path) -> pa.Table:
    return _binaries(read_stanzas(content, _BINARY_FIELDS, path), path)


def read_status(content: bytes, path: Path) -> tuple[pa.Table, pa.Table]:
    """The installed binaries, and the stanzas of the removed ones."""
    stanzas = read_stanzas(content, [*_BINARY_FIELDS, "status"], path)
    is_removed = pc.match_substring_regex(stanzas["status"], _REMOVED_STATUS).fill_null(False)
    return _binaries(stanzas.filter(pc.invert(is_removed)), path), stanzas.filter(is_removed)


def read_sources(content: bytes, path: Path) -> pa.Table:
    stanzas = read_stanzas(content, [*_SOURCE_TEXTS, "extra-source-only"], path)
    _require_name_and_version(stanzas, path)
    is_extra = pc.equal(pc.ascii_lower(stanzas["extra-source-only"]), "yes").fill_null(False)
    return stanzas.drop_columns("extra-source-only").append_column("is_extra_source_only", is_extra)


def _binaries(stanzas: pa.Table, path: Path) -> pa.Table:
    _require_name_and_version(stanzas, path)
    _require_form(stanzas, "source", _SOURCE_FIELD, "`name` or `name (version)`", path)
    for field in ("size", "installed-size"):
        _require_form(stanzas, field, r"^\d{1,15}$", "a whole number", path)
    source = pc.extract_regex(stanzas["source"], _SOURCE_FIELD)
    source_version = pc.struct_field(source, "version")
    has_own_version = pc.not_equal(source_version, "").fill_null(False)
    return pa.table(
        {
            "line_number": stanzas["line_number"],
            "binary_name": stanzas["package"],
            "version": stanzas["version"],
            "package": pc.coalesce(pc.struct_field(source, "name"), stanzas["package"]),
            "source_version": pc.if_else(has_own_version, source_version, stanzas["version"]),
            "size_bytes": stanzas["size"].cast(pa.int64()),
            "installed_size_kib": stanzas["installed-size"].cast(pa.int64()),
            **{field.replace("-", "_"): stanzas[field] for field in _BINARY_TEXTS},
        }
    )


def _require_name_and_version(stanzas: pa.Table, path: Path) -> None:
    for field in ("package", "version"):
        if stanzas[field].null_count:
            line = stanzas["line_number"].filter(stanzas[field].is_null())[0]
            raise UserError(f"{path}, stanza at line {line}: no `{field}` field")


def _require_form(stanzas: pa.Table, field: str, pattern: str, form: str, path: Path) -> None:
    wrong = stanzas.filter(pc.invert(pc.match_substring_regex(stanzas[field], pattern)))
    if len(wrong):
        raise UserError(
            f"{path}, stanza at line {wrong['line_number'][0]}: "
            f"`{field}` should be {form}, not {wrong[field][0].as_py()!r}"
        )
