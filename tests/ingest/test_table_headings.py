from datetime import datetime

import pytest

from tests.helpers import write_files
from warehouse.errors import UserError

JIRA = """Summary,Issue key,Issue id,Status,Priority,Created,Component/s,Component/s,Description
Crash,APP-1,101,Open,Major,05/Apr/15 2:30 PM,zlib,curl,"Two
lines"
Typo,APP-2,102,Done,Minor,23/Apr/15 9:00 AM,,,
Slow,APP-3,103,Open,Major,01/May/15 9:00 AM,xz,,
"""
JIRA_COLUMNS = ("bug_id=Issue key", "bugs.package=Component/s", "created_at=Created")
BUGS = "select line_number, bug_id, package, created_at, importance, status from raw.bugs"


@pytest.fixture
def load(ingest, tmp_path):
    def run(files, *columns):
        options = (f"--column={column}" for column in columns)
        ingest("tables", write_files(tmp_path / "tables", files), *options)

    return run


def test_jiras_export_gives_a_row_for_each_component(load, warehouse):
    load({"bugs.csv": JIRA}, *JIRA_COLUMNS, "importance=priority")
    assert warehouse.rows(BUGS) == [
        (2, "APP-1", "curl", datetime(2015, 4, 5, 14, 30), "Major", "Open"),
        (2, "APP-1", "zlib", datetime(2015, 4, 5, 14, 30), "Major", "Open"),
        (3, "APP-2", None, datetime(2015, 4, 23, 9), "Minor", "Done"),
        (4, "APP-3", "xz", datetime(2015, 5, 1, 9), "Major", "Open"),
    ]


def test_githubs_labels_are_split_and_other_tables_map_too(load, warehouse):
    files = {
        "bugs.csv": 'number,state,labels,createdAt\n7,OPEN,"zlib, xz;zlib",2015-04-05T00:00:00Z\n',
        "dependencies.csv": "from,to\ncurl,zlib\n",
    }
    edges = ("dependencies.package=from", "depends_on=to")
    load(files, "bug_id=number", "bugs.package=labels", "status=state", *edges)
    assert warehouse.rows(BUGS) == [
        (2, "7", package, datetime(2015, 4, 5), None, "OPEN") for package in ("xz", "zlib")
    ]
    assert warehouse.rows("select package, depends_on from raw.dependencies") == [("curl", "zlib")]


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("severity=Priority", "write COLUMN=HEADING.* importance"),
        ("importance", "write COLUMN=HEADING"),
        ("package=Name", "Write packages.package or bugs.package"),
        ("bug_id=Issue id", "already has a heading"),
        ("importance=Severity", "bugs.csv: the header has no column severity"),
    ],
)
def test_a_wrong_mapping_is_refused_with_its_cause(load, column, message):
    with pytest.raises(UserError, match=message):
        load({"bugs.csv": JIRA, "packages.csv": "package\nzlib\n"}, *JIRA_COLUMNS, column)


def test_a_bad_cell_is_still_named_by_its_row(load):
    with pytest.raises(UserError, match=r"bugs.csv, row 2.*is not a date"):
        load({"bugs.csv": JIRA.replace("05/Apr/15 2:30 PM", "soon")}, *JIRA_COLUMNS)
