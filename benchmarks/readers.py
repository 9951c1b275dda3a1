"""The index reader against apt's and python-debian's, and the changelog reader against the last."""

import io
import json
import tarfile
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from debian.changelog import Changelog
from debian.deb822 import Packages
from jinja2 import Template

from benchmarks import apt_peer
from benchmarks.measure import Usage, output_of, timed_call
from benchmarks.rows import print_row
from ingest.changelogs.files import land_batches, parse_batches, read_file
from ingest.files import as_text, read_unpacked
from ingest.formats.indices import read_packages
from ingest.landing import Load
from warehouse.connection import Connection, fetch_value
from warehouse.errors import UserError
from warehouse.paths import project_directory
from warehouse.threads import map_ahead

# python3-apt is not on PyPI.
_SYSTEM_PYTHON = "/usr/bin/python3"
_RELATIONS = [name.lower() for name in apt_peer.RELATIONS]
_INDEX_STEP = "Indices to rows, with relations"


def race_indices(source: str, mirror: Path, scratch: Path) -> None:
    """On every Packages file of a mirror or its tar file. Each side ends with rows in memory."""
    if mirror.is_file():
        with tarfile.open(mirror) as archive:
            archive.extractall(mirror := scratch / "mirror", filter="data")
    # Unpacked beforehand, or the race would be one of bzip2's.
    paths = []
    for number, path in enumerate(sorted(mirror.rglob("Packages*"))):
        paths.append(scratch / f"Packages-{number}")
        paths[-1].write_bytes(read_unpacked(path))
    if not paths:
        raise UserError(f"{mirror} has no Packages file.")

    with duckdb.connect() as connection:
        # The peers parse relations as they read, so the SQL that does it here is timed too.
        query = f"select {_relation_names()} from indices"

        def ours() -> pa.Table:
            found = map_ahead(lambda path: read_packages(read_unpacked(path), path).rows, paths)
            connection.register("indices", pa.concat_tables(rows for _, rows in found))
            return connection.sql(query).to_arrow_table()

        usage, rows = timed_call(ours, apt_peer.REPEATS)
    our_count = sum(len(pc.list_flatten(names)) for names in rows.columns)

    def show(peer: str, theirs: Usage, row_count: int, name_count: int) -> None:
        remark = f"{len(rows):,} and {row_count:,} rows; {our_count:,} and {name_count:,} names"
        print_row(source, _INDEX_STEP, usage, peer, theirs, remark)

    try:
        output_of(_SYSTEM_PYTHON, "-c", "import apt_pkg")
    except (UserError, OSError):
        print_row(source, _INDEX_STEP, usage, "python3-apt", remark="skipped: it is not installed")
    else:
        figures = json.loads(output_of(_SYSTEM_PYTHON, "-I", apt_peer.__file__, *paths))
        show("python3-apt", Usage(*figures[:2]), *figures[2:])
    theirs, stanzas = timed_call(lambda: [row for path in paths for row in _debian_rows(path)])
    show("python-debian", theirs, len(stanzas), sum(len(related) for _, related in stanzas))


def _relation_names() -> str:
    macro = (project_directory() / "macros/sql/relation_names.sql").read_text(encoding="utf-8")
    lists = (f"{{{{ relation_names('{name.replace('-', '_')}') }}}}" for name in _RELATIONS)
    return Template(macro + ", ".join(lists)).render()


def _debian_rows(path: Path) -> Iterator[tuple[list[str | None], list[str]]]:
    content = io.BytesIO(path.read_bytes())
    stanzas: Iterator[Any] = Packages.iter_paragraphs(content, use_apt_pkg=False)
    for stanza in stanzas:
        names = [one["name"] for f in _RELATIONS for group in stanza.relations[f] for one in group]
        yield [stanza.get(name) for name in apt_peer.TEXTS], names


def race_changelogs(root: Path) -> None:
    """On an installed system's. Each side ends with rows in DuckDB."""
    found = root.glob("usr/share/doc/*/changelog.Debian.gz")
    if not (paths := sorted({path.resolve() for path in found if path.exists()})):
        raise UserError(f"{root} has no changelogs.")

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

    # python-debian warns of each odd line.
    with warnings.catch_warnings(action="ignore"):
        (usage, count), (theirs, expected) = timed_call(ours, 3), timed_call(peer, 3)
    remark = f"{count:,} and {expected:,} entries"
    print_row("system", "Changelogs to rows", usage, "python-debian", theirs, remark)


def _empty_warehouse() -> Connection:
    connection = duckdb.connect()
    connection.execute((project_directory() / "warehouse/schema.sql").read_text(encoding="utf-8"))
    return connection


def _stored(rows: Sequence[object]) -> Connection:
    connection = duckdb.connect()
    connection.register("frame", pd.DataFrame(rows))
    connection.execute("create table rows as from frame")
    return connection
