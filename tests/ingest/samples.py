"""Small inputs in the real formats."""

import hashlib
import io
from collections import namedtuple

from openpyxl import Workbook

from ingest.formats.changelog import read_changelogs
from tests.helpers import write_files

DATE = "Tue, 12 Mar 2013 10:00:00 +0100"
TRAILER = f" -- Bo Li <bo@example.org>  {DATE}"


def entry(package="foo", version="1.0", body="  * Change.", date=DATE, trailer=None, header=None):
    header = header or f"{package} ({version}) unstable; urgency=low"
    trailer = f" -- Bo Li <bo@example.org>  {date}" if trailer is None else trailer
    return f"{header}\n\n{body}\n\n{trailer}\n\n"


Changelog = namedtuple("Changelog", "entries problems is_trimmed")


def read_each(contents):
    """Reads changelogs together. Each one's entries are by line number."""
    table, problems, is_trimmed = read_changelogs(contents)
    Entry = namedtuple("Entry", table.column_names[2:])
    changelogs = [Changelog({}, [], flag) for flag in is_trimmed]
    for file, line_number, *values in map(dict.values, table.to_pylist()):
        changelogs[file].entries[line_number] = Entry(*values)
    for file, *problem in problems:
        changelogs[file].problems.append(tuple(problem))
    return changelogs


def read_changelog(text):
    return read_each([text.encode()])[0]


def stanza(package, version="1.0", **fields):
    fields = {"package": package, "version": version, **fields}
    lines = (f"{name.replace('_', '-').title()}: {value}\n" for name, value in fields.items())
    return "".join(lines) + "\n"


PACKAGES = "main/binary-amd64/Packages"
INDEX = stanza("foo").encode()


def publish(mirror, name, files=None, field="SHA256", origin="Ubuntu", codename=None, more=""):
    files = files or {PACKAGES: INDEX}
    release = f"Origin: {origin}\nCodename: {codename or name}\nComponents: main universe\n"
    release += f"{more}Date: Mon, 01 Jun 2020 10:00:00 UTC\n{field}:\n"
    for path, content in files.items():
        digest = hashlib.new(field.lower().removesuffix("sum"), content).hexdigest()
        release += f" {digest} {len(content):8} {path}\n"
    return write_files(mirror / "dists" / name, {"Release": release, **files})


def pool_file(package, *versions, dates=None):
    """The changelog of the first version, by its path on the changelog host."""
    prefix = package[:4] if package.startswith("lib") else package[0]
    path = f"pool/main/{prefix}/{package}/{package}_{versions[0].rpartition(':')[2]}/changelog"
    dates = dates or {}
    return {path: "".join(entry(package, name, date=dates.get(name, DATE)) for name in versions)}


def workbook(**sheets):
    """An .xlsx file from each sheet's rows. A cell is a value, or a value and its number format."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row, cells in enumerate(rows, 1):
            for column, value in enumerate(cells, 1):
                cell = sheet.cell(row, column)
                if isinstance(value, tuple):
                    cell.value, cell.number_format = value
                else:
                    cell.value = value
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
