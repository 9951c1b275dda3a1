"""The index and changelog readers against python-debian. Each side ends with rows in DuckDB."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
from debian.changelog import Changelog
from debian.deb822 import Packages
from jinja2 import Template

from benchmarks.measure import Race, timed
from ingest.changelogs.files import land_batches, parse_batches, read_file
from ingest.files import as_text, read_unpacked
from ingest.formats.indices import read_packages
from ingest.landing import Load
from warehouse.connection import Connection, fetch_value
from warehouse.paths import project_directory

_RELATIONS = ("depends", "pre-depends", "provides")
_TEXTS = ("Package", "Version", "Architecture", "Size", "Installed-Size", "Section", "Maintainer")


def race_index(path: Path) -> Race:
    content = read_unpacked(path)
    macro = (project_directory() / "macros/sql/relation_names.sql").read_text(encoding="utf-8")
    # The peer parses relations as it reads, so the SQL that does it here is timed too.
    lists = (f"{{{{ relation_names('{name.replace('-', '_')}') }}}}" for name in _RELATIONS)
    relations = Template(f"{macro} list_concat({', '.join(lists)})").render()

    def ours() -> int:
        connection = _empty_warehouse()
        rows = read_packages(content, path).rows
        Load(connection, "index", path.parent).add_table(
            "binaries", rows, file_name="", snapshot=""
        )
        return int(fetch_value(connection, f"select sum(len({relations})) from raw.binaries"))

    def peer() -> int:
        stanzas: Iterator[Any] = Packages.iter_paragraphs(io.BytesIO(content), use_apt_pkg=False)
        rows = [
            {name: stanza.get(name) for name in _TEXTS}
            | {"source": stanza.source}
            | {"names": [i["name"] for f in _RELATIONS for g in stanza.relations[f] for i in g]}
            for stanza in stanzas
        ]
        return int(fetch_value(_stored(rows), "select sum(len(names)) from rows"))

    (our_seconds, found), (peer_seconds, expected) = timed(ours, 3), timed(peer)
    agreement = f"{found:,} and {expected:,} related names"
    return Race("Index to rows", "python-debian", our_seconds, peer_seconds, agreement)


def race_changelogs(paths: Sequence[Path]) -> Race:
    def ours() -> int:
        connection = _empty_warehouse()
        load = Load(connection, "changelogs", Path(paths[0].anchor))
        land_batches(load, parse_batches(read_file(path.parent.name, path) for path in paths))
        load.flush()
        return int(fetch_value(connection, "select count(*) from raw.changelog_entries"))

    def peer() -> int:
        rows = [
            {name: getattr(entry, name) for name in ("package", "urgency", "author", "date")}
            | {"version": str(entry.version), "bugs": entry.bugs_closed, "lp": entry.lp_bugs_closed}
            for path in paths
            for entry in Changelog(as_text(read_unpacked(path)), strict=False)
        ]
        return int(fetch_value(_stored(rows), "select count(*) from rows"))

    (our_seconds, found), (peer_seconds, expected) = timed(ours, 3), timed(peer, 3)
    agreement = f"{found:,} and {expected:,} entries"
    return Race("Changelogs to rows", "python-debian", our_seconds, peer_seconds, agreement)


def _empty_warehouse() -> Connection:
    connection = duckdb.connect()
    connection.execute((project_directory() / "warehouse/schema.sql").read_text(encoding="utf-8"))
    return connection


def _stored(rows: Sequence[object]) -> Connection:
    connection = duckdb.connect()
    connection.register("frame", pd.DataFrame(rows))
    connection.execute("create table rows as from frame")
    return connection
