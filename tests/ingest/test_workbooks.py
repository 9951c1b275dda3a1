"""Tables in .xlsx files."""

import io
import re
from datetime import date, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from ingest.formats.sheets import read_sheet
from ingest.tables import ingest_tables
from tests.helpers import write_files
from tests.ingest.samples import workbook
from warehouse.errors import UserError

HEADER = ["release", "package"]
ONE_ROW = [HEADER, ["r", "a"]]


def read(content):
    sheet = read_sheet(content, Path("packages.xlsx"), HEADER, [])
    return [list(row) for row in sheet.itertuples()]


def edited(content, old, new):
    """With a change to the first sheet's XML."""
    buffer = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(buffer, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            part = source.read(name)
            if name.endswith("sheet1.xml"):
                part, count = re.subn(old, new, part)
                assert count
            target.writestr(name, part)
    return buffer.getvalue()


def test_typed_cells_land_as_their_csv_would(land, warehouse, tmp_path):
    releases = [["Release", "Release Date", "is_lts"], ["4.10", date(2004, 10, 20), True]]
    bugs = [
        ["Open bugs"],
        [],
        [None, "bug_id", "package", "created_at", "description"],
        [None, 7, "0ad", datetime(2005, 1, 2, 3, 4, 5), "two\nlines"],
        [],
        [None, 8.0, 2048, "2005-01-03T02:00+02:00"],
    ]
    files = {"releases.xlsx": workbook(a=releases), "Bugs.XLSX": workbook(a=bugs)}
    land(ingest_tables, write_files(tmp_path / "tables", files))
    assert warehouse.rows("from raw.releases") == [("tables", "4.10", date(2004, 10, 20), True)]
    assert warehouse.rows("select line_number, bug_id, package, created_at from raw.bugs") == [
        (4, "7", "0ad", datetime(2005, 1, 2, 3, 4, 5)),
        (6, "8", "2048", datetime(2005, 1, 3)),
    ]


def test_a_csv_is_read_rather_than_the_workbook_beside_it(land, warehouse, tmp_path, capsys):
    files = {"releases.xlsx": "PK", "releases.csv": "release,release_date\na,2020-01-01\n"}
    land(ingest_tables, write_files(tmp_path / "tables", files))
    assert warehouse.column("select release from raw.releases") == ["a"]
    assert "Not read: releases.xlsx" in capsys.readouterr().err


def test_a_number_keeps_the_zeros_that_it_shows_or_gets_a_warning(capsys):
    assert read(workbook(a=[HEADER, [(4.1, "0.00"), (7, "000")]])) == [[2, "4.10", "007"]]
    assert capsys.readouterr().err == ""
    assert read(workbook(a=[HEADER, [4.1, "a"]])) == [[2, "4.1", "a"]]
    assert "release holds numbers, such as 4.1 in row 2" in capsys.readouterr().err


def test_the_sheet_with_the_columns_or_the_name_is_read(capsys):
    assert read(workbook(Notes=[["release", "x"]], Data=ONE_ROW, Empty=[])) == [[2, "r", "a"]]
    assert "read the sheet 'Data', and not 'Notes'." in capsys.readouterr().err
    assert read(workbook(Old=[HEADER, ["r", "b"]], Packages=ONE_ROW)) == [[2, "r", "a"]]


def test_a_formula_gives_its_stored_result():
    content = workbook(a=[HEADER, ["r", "=1+1"]])
    assert read(edited(content, rb"</f><v ?(/>|></v>)", b"</f><v>2</v>")) == [[2, "r", "2"]]


def test_a_wrong_stated_size_cuts_nothing():
    assert read(edited(workbook(a=ONE_ROW), b'ref="A1:B2"', b'ref="A1"')) == [[2, "r", "a"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04", ": cannot be read as an .xlsx workbook"),
        (b"release,package\n", ": cannot be read as an .xlsx workbook"),
        (edited(workbook(a=ONE_ROW), b"</sheetData>.*", b""), ": cannot be read as an .xlsx"),
        (workbook(a=[]), ", sheet 'a': the header has no column release, package"),
        (workbook(a=[], b=[["release"]]), ", sheet 'b': the header has no column package"),
        (workbook(a=ONE_ROW, b=ONE_ROW), ": the sheets 'a' and 'b' both have release, package"),
        (workbook(a=[HEADER, ["r", "=A2"]]), ", row 2: the formula in B2 has no stored result"),
    ],
    ids=["cut", "csv", "broken sheet", "empty", "no column", "two sheets", "formula"],
)
def test_unreadable_workbooks(content, message):
    with pytest.raises(UserError, match=re.escape(f"packages.xlsx{message}")):
        read(content)


def test_a_workbook_has_a_size_limit(monkeypatch):
    monkeypatch.setattr("ingest.formats.workbooks.MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(UserError, match="unpacks to more than 1 MiB"):
        read(edited(workbook(a=ONE_ROW), b"<sheetData>", b"<sheetData>" + b" " * 2**20))
