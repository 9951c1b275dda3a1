"""The file that --packages names."""

import pandas as pd
import pytest

from ingest.formats.names import read_names
from tests.helpers import write_files
from tests.ingest.samples import workbook
from warehouse.errors import UserError

KNOWN = {"gzip", "libc6", "perl", "source"}
DPKG_LIST = """\
Desired=Unknown/Install/Remove/Purge/Hold
| Status=Not/Inst/Conf-files/Unpacked/halF-conf/Half-inst/trig-aWait/Trig-pend
|/ Err?=(none)/Reinst-required (Status,Err: uppercase=bad)
||/ Name         Version  Architecture Description
+++-============-========-============-===========
ii  gzip         1.12-1   amd64        no perl, just "C
hi  libc6:amd64  2.36-9   amd64        the C library
"""


@pytest.fixture
def names(tmp_path):
    def read(content, name="mine.txt"):
        return read_names(write_files(tmp_path, {name: content}) / name, KNOWN.intersection)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "gzip\nlibc6\ngzip",
        '\ufeff# mine, not perl\r\n"gzip",\r\n\r\nlibc6 # or perl\r\n',
        "gzip libc6",
        "gzip, libc6\n",
        "Packages\ngzip\nlibc6\n",
        'package,owner,notes\ngzip,Al,perl\nlibc6,Bo,"not\nperl, yet"\n',
        "Our packages\n\nName;Package;Needs\nAl;gzip;perl\nBo;libc6;perl\n",
        "#,Package Name,notes\n1,gzip,perl\n2,libc6,\n",
        "notes\tsource\nperl\tgzip\n\tlibc6\n",
        "PACKAGE  NOTES\ngzip     needs perl\nlibc6\n",
        'package;notes\ngzip;"a, b\nc, d\ne, f\ng, h"\nlibc6;\n',
        "gzip\tsmall, perl\nlibc6\tlarge, perl\n",
        "Al,gzip,needs perl\nBo,libc6,\n",
        "gzip\t1.12-1\nlibc6:amd64\t2.36-9\n",
        "gzip\t\t\tinstall\nlibc6:amd64\t\thold\n",
        "Listing...\ngzip/stable,now 1.12-1 amd64 [installed]\nlibc6/now 2.36-9 amd64\n",
        DPKG_LIST,
        DPKG_LIST.partition("=\n")[2],
    ],
)
def test_one_column_is_read(names, text):
    assert names(text) == ["gzip", "libc6"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("source\ngzip\n", ["source", "gzip"]),
        ("package,notes\nnonesuch,perl\n", ["nonesuch"]),
        ("@scope/name\ngroup:artifact\n", ["@scope/name", "group:artifact"]),
        ("# nothing yet\n", []),
    ],
)
def test_names_are_kept_whether_known_or_like_a_heading(names, text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "rows",
    [
        [["Ours"], [], ["notes", "Package"], ["perl", "gzip"], [None, "libc6"]],
        [["gzip"], ["libc6"]],
    ],
)
def test_a_workbook(names, rows):
    assert names(workbook(Sheet=rows, Empty=[]), "mine.xlsx") == ["gzip", "libc6"]


def test_parquet(names):
    content = pd.DataFrame({"notes": ["perl"], "package": ["gzip"]}).to_parquet()
    assert names(content, "mine.parquet") == ["gzip"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gzip,perl\nlibc6,perl\n", "column 1 names gzip, column 2 names perl"),
        ("gzip needs perl\nlibc6\n", "column 1 names gzip, column 3 names perl"),
        ("nonesuch,perl\nother,soon\n", "not clear which column to read: column 2 names perl"),
        ("name,source\ngzip,perl\n", "`name` and `source` could each hold the names"),
        ('package,notes\ngzip,"x\nlibc6,5"\n', "row 2: a quote opens a cell"),
        ("gzip\ncafé".encode("latin-1"), "row 2: not UTF-8"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cause(names, text, message):
    with pytest.raises(UserError, match=message):
        names(text)
