import re
from datetime import date, datetime
from pathlib import Path

import pandas as pd
import pytest

from ingest.formats.cells import Column
from ingest.formats.sheets import read_sheet
from warehouse.errors import UserError

PATH = Path("t.csv")


def sheet(content):
    content = content.encode() if isinstance(content, str) else content
    return read_sheet(content, PATH, ["release", "depends_on"], ["note"])


def column(*cells):
    return Column(PATH, "x", pd.Series(cells, index=range(2, len(cells) + 2), dtype="str"))


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("release,depends_on\n4.10,nan", 2),
        ("\ufeffrelease;depends_on\r\n4.10;nan\r\n", 2),
        ("release\tdepends_on\r4.10\tnan\r", 2),
        ("release|depends_on\n4.10|nan|\n", 2),
        (' Depends On , "RELEASE",extra\n nan , "4.10","a,\nb"\n', 2),
        ("Release,dependsOn\n\n,\n4.10,nan\n\n", 4),
        ("Edges; by release\n\nrelease,depends_on\n4.10,nan\n", 4),
        ("release,depends_on\n4.10,nan\nrelease,depends_on\n", 2),
    ],
)
def test_forms_that_spreadsheets_save(text, row):
    expected = {"release": "4.10", "depends_on": "nan", "note": ""}
    assert sheet(text).to_dict("index") == {row: expected}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ": the header has no column release, depends_on"),
        ("release,needs\n", ": the header has no column depends_on"),
        ("release,depends_on,Release\n", ": the header has more than one `release`"),
        ("Title\nrelease,depends_on\na,b,c\n", ", row 3: more cells than the header"),
        ("Title\nrelease,depends_on\n\na,b,c,d\n", ", row 4: more cells than the header"),
        ('Title\nrelease,depends_on\na,"b\nc,d\n', ", row 3: a quote is never closed"),
        ("release,depends_on\na,é\n".encode("latin-1"), ", row 2: not UTF-8"),
        ("release,depends_on\n".encode("utf-16-le"), ", row 1: not UTF-8"),
        pytest.param("release,depends_on" + "," * 20_000, ": the header has more", id="wide"),
        pytest.param(f"release,depends_on,{'x' * 2**17},a,b\n", ": the header has no", id="cut"),
    ],
)
def test_unreadable_sheets(content, message):
    with pytest.raises(UserError, match=re.escape(f"t.csv{message}")):
        sheet(content)


def test_a_row_with_only_an_extra_cell_is_not_empty():
    assert list(sheet("release,depends_on,extra\n,, \n,,x\n").index) == [3]


@pytest.mark.parametrize("text", [b"release", b"focal"])
def test_parquet_that_is_not_utf_8(text):
    content = pd.DataFrame({"release": ["focal"]}).to_parquet(compression=None, store_schema=False)
    with pytest.raises(UserError, match="cannot be read as Parquet"):
        read_sheet(content.replace(text, b"\xff" + text[1:]), Path("t.parquet"), ["release"], [])


def test_a_no_break_space_is_a_space():
    assert column("Bo\N{NO-BREAK SPACE}Li").texts().to_pylist() == ["Bo Li"]


def test_counts():
    cells = column("12", "12.0", "1,234", "1 234", "1.234.567", "1e+05", "1.20E+01", "", "NaN")
    expected = [12, 12, 1234, 1234, 1234567, 100_000, 12, None, None]
    assert cells.counts(10**9).to_pylist() == expected


@pytest.mark.parametrize(
    "text",
    [
        "2015-04-23 14:30",
        "2015-04-23T16:30:00+02:00",
        "2015-04-23 14:30:00 UTC",
        "2015-04-23 16:30:00 +0200 CEST",
        "2015/04/23 14:30",
        "23.04.2015 14:30",
        "23/04/2015 14:30",
        "4/23/2015 2:30 PM",
        "Thu, 23 Apr 2015 09:30:00 -0500",
        "April 23, 2015 14:30",
        "Thu Apr 23 07:30:00 2015 -0700",
        "Fri Apr 24 00:00:00 2015 +0930",
        "Thu Apr 23 14:30:00 2015",
        "Thu Apr 23 14:30:00 UTC 2015",
        "Thu Apr 23 16:30:00 +0200 2015",
        "2015-04-23 07:30:00 -0700",
        "1429799400 -0700",
        "1429799400",
    ],
)
def test_times(text):
    assert column(text).times().to_pylist() == [datetime(2015, 4, 23, 14, 30)]


@pytest.mark.parametrize(
    ("other", "expected"), [("23/04/2015", date(2015, 4, 3)), ("04/23/2015", date(2015, 3, 4))]
)
def test_another_row_settles_the_order_of_day_and_month(other, expected):
    assert column("03/04/2015", other).dates().to_pylist() == [expected, date(2015, 4, 23)]


def test_a_date_is_the_day_as_written():
    assert column("2015-04-23T00:30+02:00").dates().to_pylist() == [date(2015, 4, 23)]


def counts(cells):
    return cells.counts(100)


@pytest.mark.parametrize(
    ("read", "good", "bad", "cause"),
    [
        (counts, "1", "-5", "is negative"),
        (counts, "1", "1.234", "is not a whole number"),
        (counts, "1", "1.25e1", "is not a whole number"),
        (counts, "1", "12 kB", "is not a whole number"),
        (counts, "1", "101", "is above the limit of 100"),
        (Column.flags, "yes", "maybe", "is neither true nor false"),
        (Column.texts, "a", "a\nb", "spans lines"),
        (Column.texts, "a", "\x1b[32ma", "holds a control character"),
        (Column.times, "2015-01-01", "03/04/2015", "is ambiguous: it could be 2015-03-04 or"),
        (Column.times, "2015-01-01", "23/04/15", "is ambiguous: it could be 2015-04-23 or"),
        (Column.times, "23/04/2015", "04/23/2015", "orders day and month unlike"),
        (Column.times, "2015-01-01", "2015-04-23 10:00 CST", "names a time zone"),
        (Column.times, "2015-01-01", "0001-01-01T00:00+02:00", "is not in the years"),
        (Column.times, "2015-01-01", "2015-04-23 14:00 AM", "is not a date"),
        (Column.times, "2015-01-01", "2015-02-30", "is not a date"),
        (Column.times, "2015-01-01", "Apr 2015", "is not a date"),
        (Column.times, "2015-01-01", "12 Mar 2013 10:0B", "is not a date"),
        (Column.times, "2015-01-01", "April 5314:" + "9" * 30, "is not a date"),
        (Column.times, "2015-01-01", "Thu Apr 7 15:13:13 PDT 2005", "names a time zone"),
        (Column.times, "2015-01-01", "Thu Apr 7 15:13 -0700", "is not a date"),
        (Column.times, "2015-01-01", "2 weeks ago", "is not a date"),
        (Column.times, "2015-01-01", "2015042314", "is not a date"),
        (Column.times, "2015-01-01", "42117", "is not a date"),
        pytest.param(Column.times, "2015-01-01", "jan " + "1" * 10**6, "is not a date", id="long"),
    ],
)
def test_bad_cells_name_the_row_the_value_and_the_cause(read, good, bad, cause):
    with pytest.raises(UserError, match=re.escape(f"t.csv, row 3: x {bad[:80]!r} {cause}")):
        read(column(good, bad))
