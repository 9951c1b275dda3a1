"""Reads Packages, Sources and dpkg's status file into the columns of `raw`."""

from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ingest.formats.stanzas import read_stanzas
from warehouse.errors import UserError

_BINARY_TEXTS = ["architecture", "section", "maintainer", "depends", "pre-depends", "provides"]
_BINARY_FIELDS = ["package", "version", "source", "size", "installed-size", *_BINARY_TEXTS]
_SOURCE_TEXTS = ["package", "version", "section", "maintainer", "uploaders", "directory"]
_SOURCE_FIELD = r"^(?P<name>[^\s(]+)\s*(?:\(\s*(?P<version>[^\s)]+)\s*\))?$"
_SOURCE_NAME = r"^(?P<name>[^\s(]+)"
# Each allows up to about 10^15 bytes, so that a package's total fits 64 bits.
_SIZE_FORMS = {"size": r"^\d{1,15}$", "installed-size": r"^\d{1,12}$"}
# dpkg keeps a stanza for a package whose files are gone.
_REMOVED_STATUS = r"\b(not-installed|config-files)$"


class Problem(NamedTuple):
    """A stanza or a value that is set aside."""

    line_number: int
    package: str | None
    reason: str
    detail: str


class Index(NamedTuple):
    rows: pa.Table
    problems: list[Problem]


def read_packages(content: bytes, path: Path) -> Index:
    return _binaries(*_sound(_stanzas(content, _BINARY_FIELDS, path)))


def read_status(content: bytes) -> Index:
    """The installed binaries. A removed one is among the problems."""
    stanzas = read_stanzas(content, [*_BINARY_FIELDS, "status"])
    is_removed = pc.and_(
        pc.match_substring_regex(stanzas["status"], _REMOVED_STATUS), stanzas["fault"].is_null()
    ).fill_null(False)
    rows, problems = _binaries(*_sound(stanzas.filter(pc.invert(is_removed))))
    return Index(rows, problems + _listed(stanzas.filter(is_removed), "not_installed", "status"))


def read_sources(content: bytes, path: Path) -> Index:
    stanzas, problems = _sound(_stanzas(content, [*_SOURCE_TEXTS, "extra-source-only"], path))
    is_extra = pc.equal(pc.ascii_lower(stanzas["extra-source-only"]), "yes").fill_null(False)
    rows = stanzas.select(["line_number", *_SOURCE_TEXTS])
    return Index(rows.append_column("is_extra_source_only", is_extra), problems)


def _stanzas(content: bytes, fields: list[str], path: Path) -> pa.Table:
    stanzas = read_stanzas(content, fields)
    if len(stanzas) and stanzas["package"].null_count == len(stanzas):
        raise UserError(f"{path} is not an index: no stanza has a `Package` field.")
    return stanzas


def _sound(stanzas: pa.Table) -> Index:
    """Without those that are damaged, or lack a name or a version."""
    lacks = (
        pc.if_else(stanzas[field].is_null(), f"no `{field}` field", None)
        for field in ("package", "version")
    )
    faults = pc.coalesce(stanzas["fault"], *lacks)
    damaged = stanzas.append_column("cause", faults).filter(faults.is_valid())
    sound = stanzas.filter(faults.is_null()) if len(damaged) else stanzas
    return Index(sound, _listed(damaged, "damaged_stanza", "cause"))


def _binaries(stanzas: pa.Table, problems: list[Problem]) -> Index:
    values = {}
    for field, form in {"source": _SOURCE_FIELD, **_SIZE_FORMS}.items():
        is_odd = pc.invert(pc.match_substring_regex(stanzas[field], form))
        problems += _listed(stanzas.filter(is_odd), f"odd_{field.replace('-', '_')}", field)
        values[field] = pc.if_else(is_odd, None, stanzas[field])
    # An odd Source field still starts with the name.
    source_name = pc.struct_field(pc.extract_regex(stanzas["source"], _SOURCE_NAME), "name")
    source_version = pc.struct_field(pc.extract_regex(values["source"], _SOURCE_FIELD), "version")
    has_own_version = pc.not_equal(source_version, "").fill_null(False)
    columns = {
        "line_number": stanzas["line_number"],
        "binary_name": stanzas["package"],
        "version": stanzas["version"],
        "package": pc.coalesce(source_name, stanzas["package"]),
        "source_version": pc.if_else(has_own_version, source_version, stanzas["version"]),
        "size_bytes": values["size"].cast(pa.int64()),
        "installed_size_kib": values["installed-size"].cast(pa.int64()),
        **{field.replace("-", "_"): stanzas[field] for field in _BINARY_TEXTS},
    }
    return Index(pa.table(columns), problems)


def _listed(stanzas: pa.Table, reason: str, detail: str) -> list[Problem]:
    return [
        Problem(row["line_number"], row["package"], reason, row[detail])
        for row in stanzas.select(["line_number", "package", detail]).to_pylist()
    ]
