"""Reads package names from one column of a list, a table or a package manager's listing."""

import csv
import re
from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from ingest.files import as_strict_text, read_unpacked
from ingest.formats.headers import MAX_HEADER_ROW, SEPARATORS, Header, column_name
from ingest.formats.quotes import Landmark
from warehouse.errors import UserError

Rows = Sequence[Sequence[str]]
# Gives those of some texts that name a package.
Lookup = Callable[[list[str]], Container[str]]

_HEADING = re.compile(r"((source|src|binary)_)?(package|pkg)s?(_?names?)?|name|source|binary")
_COMMENT = re.compile(r"#.*")
# `dpkg -l`, `dpkg --get-selections` and `apt list`. Their other words may be packages' names too.
_LISTING_ROW = re.compile(
    r"[uirph][ncHUFWti][R ] (\S+) +\S.*"
    r"|(\S+)\s+(?:install|hold|deinstall|purge)"
    r"|([^\s/]+)/\S+ \d\S* \w+(?: \[.*\])?"
)
_LISTING_HEAD = re.compile(r"Desired=|\||\+\+\+-|Listing\.\.\.")
_ARCHITECTURE = re.compile(r":(all|any|i386|s390x|armel|armhf|mipsel|[a-z]+64(el)?)$")


def read_names(path: Path, lookup: Lookup) -> list[str]:
    """The distinct names in the file's order, known or not."""
    content = read_unpacked(path)
    reader = {".xlsx": _from_workbook, ".parquet": _from_parquet}.get(path.suffix.lower())
    cells = (reader or _from_text)(content, path, lookup)
    return list(dict.fromkeys(filter(None, map(_name, cells))))


def _name(cell: str) -> str:
    return _ARCHITECTURE.sub("", _COMMENT.sub("", cell).strip())


def _from_text(content: bytes, path: Path, lookup: Lookup) -> Sequence[str]:
    text = as_strict_text(content, path)
    # A column may be headed #, and that starts no comment.
    uncommented = re.sub(rf"(?m)(^|\s)#(?![{SEPARATORS}]).*", r"\1", text)
    lines = [line for line in uncommented.split("\n") if line.strip()]
    body = (line.strip() for line in lines if not _LISTING_HEAD.match(line))
    if (listed := list(map(_LISTING_ROW.fullmatch, body))) and all(listed):
        return ["".join(row.groups("")) for row in listed if row]
    for separator in SEPARATORS:
        top = _split(lines[:MAX_HEADER_ROW], separator, path)
        row, position = _find_heading(top, path, lookup)
        if position is not None and sum(map(bool, top[row])) > 1:
            return _from_table(content, path, column_name(top[row][position]), lookup)
    # Commas come last, as notes hold them too.
    separator = max(reversed(SEPARATORS), key=lambda mark: sum(mark in line for line in lines))
    if separator in uncommented:
        return _from_rows(_split(lines, separator, path), path, lookup)
    return _from_rows([line.replace('"', "").split() for line in lines], path, lookup)


def _split(lines: list[str], separator: str, path: Path) -> Rows:
    """Line by line, so that a stray quote cannot swallow the next ones."""
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    try:
        return [next(read([line])) for line in lines]
    except csv.Error as error:
        raise UserError(f"{path}: cannot be read as CSV: {error}.") from error


def _from_workbook(content: bytes, path: Path, lookup: Lookup) -> Sequence[str]:
    from ingest.formats.workbooks import Workbook

    book = Workbook(content, path)
    tops = {title: top for title, top in book.tops.items() if top}
    headings = set()
    for top in tops.values():
        row, position = _find_heading(top, path, lookup)
        if position is not None:
            headings.add(column_name(top[row][position]))
    if len(headings) == 1 or "package" in headings:
        heading = "package" if "package" in headings else headings.pop()
        return _from_table(content, path, heading, lookup)
    if len(tops) > 1:
        raise UserError(f"{path} has several sheets. Head the column to read `package`.")
    rows = [
        row
        for title, top in tops.items()
        for row in book.read_rows(title, Header(-1, [""] * max(map(len, top))), []).values()
    ]
    return _from_rows(rows, path, lookup)


def _from_parquet(content: bytes, path: Path, lookup: Lookup) -> Sequence[str]:
    return _from_table(content, path, "package", lookup)


def _from_table(content: bytes, path: Path, heading: str, lookup: Lookup) -> list[str]:
    # pandas is slow to import, and a plain list does without it.
    from ingest.formats.sheets import read_sheet

    landmark = Landmark(heading, lambda cell: " " not in cell and cell in lookup([cell]))
    return read_sheet(content, path, [heading], [], landmark)[heading].tolist()


def _from_rows(rows: Rows, path: Path, lookup: Lookup) -> Sequence[str]:
    """The headed column, or else the only one that names packages. One row alone is a list."""
    row, position = _find_heading(rows, path, lookup)
    if position is not None and sum(map(bool, rows[row])) > 1:
        return [cells[position] for cells in rows[row + 1 :] if position < len(cells)]
    rows = rows if position is None else rows[row + 1 :]
    if len(rows) == 1 and position is None:
        return rows[0]
    columns = [list(map(_name, cells)) for cells in zip_longest(*rows, fillvalue="")]
    known = lookup(list({cell for column in columns for cell in column}))
    examples = {
        number: example
        for number, column in enumerate(columns, 1)
        if (example := next((cell for cell in column if cell in known), None))
    }
    number = min(examples, default=1)
    names = list(filter(None, columns[number - 1])) if columns else []
    # A later column with a few names among other words holds notes.
    if len(examples) > 1 or (number > 1 and 2 * sum(name in known for name in names) <= len(names)):
        places = ", ".join(f"column {number} names {name}" for number, name in examples.items())
        raise UserError(
            f"{path}: it is not clear which column to read: {places}. "
            "Add a header that calls it `package`, or write one name to a line."
        )
    return names


def _find_heading(rows: Rows, path: Path, lookup: Lookup) -> tuple[int, int | None]:
    """The header's row, and the position in it of the column of names, if there is a header."""
    top = rows[:MAX_HEADER_ROW]
    known = lookup([_name(cell) for cells in top for cell in cells])
    found: tuple[int, list[int]] = 0, []
    for row, cells in enumerate(top):
        names = list(map(column_name, cells))
        is_alone = sum(map(bool, cells)) == 1
        if "package" in names and not is_alone:
            return row, names.index("package")
        positions = [position for position, name in enumerate(names) if _HEADING.fullmatch(name)]
        # Beside a package's name, a word such as `source` is a value. Alone, it may be that name.
        if any(_name(c) in known for n, c in enumerate(cells) if is_alone or n not in positions):
            break
        if positions:
            found = row, positions
    row, positions = found
    if len(positions) > 1:
        headings = " and ".join(f"`{top[row][position]}`" for position in positions)
        raise UserError(f"{path}: {headings} could each hold the names. Call one `package`.")
    return row, positions[0] if positions else None
