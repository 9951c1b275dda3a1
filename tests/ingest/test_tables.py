import gzip
import io
import re
from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ingest.tables import ingest_tables
from tests.helpers import write_files
from warehouse.errors import UserError

RELEASES = {"releases.csv": "release,release_date,is_lts\n4.10,2004-10-20,no\nb,2005-04-08,TRUE\n"}
BUGS = "bug_id,package,created_at\n"


def parquet(**columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


@pytest.fixture
def load(land, tmp_path):
    def run(files, until=None):
        land(ingest_tables, write_files(tmp_path / "tables", RELEASES | files), until)

    return run


def test_every_table_lands_and_text_stays_text(load, warehouse, capsys):
    uploads = "package,uploaded_at,developer,version,closed_bug_count\nnan,2005-01-02,NA,1.10,2\n"
    load(
        {
            "packages.csv": "release,package,version,size_bytes\n4.10,0ad,1.0,12\nB,null,007,\n",
            "Dependencies.TSV": "release\tpackage\tdepends_on\n4.10\t0ad\tnan\n",
            "developers.csv": 'release,package,developer\nb,1e5,"Li, Bo"\n',
            "uploads.csv.gz": gzip.compress(uploads.encode()),
            "bugs.csv": BUGS + "001,,2005-01-02T03:00:00+02:00\n",
            "bug.csv": "",
        }
    )

    def rows(table):
        return warehouse.rows(f"select * exclude (load_id, file_name) from raw.{table}")

    assert warehouse.rows("select release, release_date, is_lts from raw.releases") == [
        ("4.10", date(2004, 10, 20), False),
        ("b", date(2005, 4, 8), True),
    ]
    assert rows("packages") == [
        (2, "4.10", "0ad", "1.0", 12, None, None),
        (3, "b", "null", "007", None, None, None),
    ]
    assert rows("dependencies") == [(2, "4.10", "0ad", "nan")]
    assert rows("developers") == [(2, "b", "1e5", "Li, Bo")]
    assert rows("uploads") == [(2, "nan", datetime(2005, 1, 2), "NA", None, "1.10", None, 2)]
    assert rows("bugs") == [(2, "001", None, datetime(2005, 1, 2, 1), None, None, None, None)]
    assert "Not read: bug.csv." in capsys.readouterr().err


def test_parquet_types_and_unrelated_columns(load, warehouse):
    moments = pa.array([datetime(2005, 1, 2, 3, tzinfo=UTC)], pa.timestamp("ns", "+02:00"))
    load(
        {
            "bugs.parquet": parquet(bug_id=[7], package=["nan"], created_at=moments, key=[b"\xff"]),
            "packages.parquet": parquet(
                release=pa.array(["4.10", "b"]).dictionary_encode(),
                package=["a", "a"],
                size_bytes=[123456789012.0, None],
                tags=[["x"], []],
            ),
        }
    )
    assert warehouse.rows("select bug_id, package, created_at from raw.bugs") == [
        ("7", "nan", datetime(2005, 1, 2, 3))
    ]
    assert warehouse.rows("select release, size_bytes from raw.packages") == [
        ("4.10", 123456789012),
        ("b", None),
    ]


@pytest.mark.parametrize("until", [None, date(2006, 1, 1)])
def test_the_models_tell_where_a_table_starts_and_by_default_ends(load, warehouse, until):
    uploads = "package,uploaded_at,developer\na,2005-01-02,Al\n"
    load({"bugs.csv": BUGS + "1,a,2005-01-02\n", "uploads.csv": uploads}, until)
    assert warehouse.rows("from raw.coverage order by subject") == [
        ("tables", subject, None, until, True) for subject in ("bugs", "uploads")
    ]


@pytest.mark.parametrize(("options", "covers_all"), [((), None), (("--covers-all",), True)])
def test_one_table_is_enough_and_may_cover_all(ingest, warehouse, tmp_path, options, covers_all):
    ingest("tables", write_files(tmp_path, {"bugs.csv": BUGS + "1,a,2005-01-02\n"}), *options)
    assert warehouse.rows("select calendar, covers_all from raw.loads") == [(None, covers_all)]
    assert warehouse.rows("from raw.releases") == []


def test_packages_and_dependencies_may_name_no_release(load, warehouse):
    load(
        {
            "packages.csv": "package\na\nb\n",
            "dependencies.parquet": parquet(package=["a"], depends_on=["b"]),
        }
    )
    assert warehouse.rows("select release, package from raw.packages") == [("", "a"), ("", "b")]
    assert warehouse.rows("select release, depends_on from raw.dependencies") == [("", "b")]


def test_days_and_months_give_the_releases(land, warehouse, tmp_path):
    files = {
        "packages.csv": "release,package\n2024-07,a\n2024-01-15,a\n",
        "developers.parquet": parquet(
            release=[datetime(2024, 7, 1), datetime(2023, 7, 1)],
            package=["a"] * 2,
            developer=["Al"] * 2,
        ),
    }
    land(ingest_tables, write_files(tmp_path, files))
    assert warehouse.rows("select release, release_date from raw.releases") == [
        ("2023-07-01", date(2023, 7, 1)),
        ("2024-01-15", date(2024, 1, 15)),
        ("2024-07", date(2024, 7, 1)),
    ]
    assert warehouse.column("select release from raw.developers") == ["2024-07", "2023-07-01"]


@pytest.mark.parametrize("name", ["jammy", "24.04", "2024-13", "0000-01"])
def test_other_names_need_a_releases_table(land, tmp_path, name):
    write_files(tmp_path, {"packages.csv": f"release,package\n2024-07,a\n{name},a\n"})
    with pytest.raises(UserError, match=f"csv, row 3: release '{name}' .* add a releases table"):
        land(ingest_tables, tmp_path)


def test_coverage_cannot_be_claimed_for_the_future(load):
    with pytest.raises(UserError, match="2099-01-01 is in the future"):
        load({"bugs.csv": BUGS + "1,a,2005-01-02\n"}, date(2099, 1, 1))


def test_a_table_without_rows_covers_nothing(load, warehouse):
    load({"bugs.csv": BUGS, "packages.csv": "release,package\n"})
    assert warehouse.rows("from raw.coverage") == warehouse.rows("from raw.packages") == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("packages.csv", "release,package\nb,a\n4.1,a\n", "row 3: release '4.1' is not in the"),
        ("packages.csv", "release,package\n\nb,\n", "row 3: package is empty"),
        ("packages.parquet", parquet(release=["b", "c"], package=["a", "a"]), "row 2: release 'c'"),
        ("releases.csv", "release,release_date\na,2005-01-01\nA,2006-01-01\n", "row 3: a is also"),
        ("releases.csv", "release,release_date\na,2005-01-01\nb,2005-01-01\n", "row 3: 2005-01-01"),
    ],
    ids=["unknown release", "empty cell", "parquet", "name twice", "date twice"],
)
def test_errors_name_the_file_the_row_and_the_cause(load, name, content, message):
    with pytest.raises(UserError, match=re.escape(f"{name}, {message}")):
        load({name: content})


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"bugs.csv": BUGS, "bugs.tsv": BUGS}, "bugs.csv and bugs.tsv both hold bugs"),
        ({"releases.csv": "release,release_date\n"}, "releases.csv has no rows"),
        ({"packages.csv": "release,package\n,a\n"}, "row 2: release is empty"),
        ({"dependencies.csv": "package\na\n"}, "has no column depends_on"),
        ({"developers.csv": "package,developer\na,Al\n"}, "has no column release"),
        ({"bugs.parquet": BUGS}, "bugs.parquet: cannot be read as Parquet"),
        ({"bugs.parquet": parquet(id=[1])}, "bugs.parquet: the header has no column bug_id"),
        (
            {"packages.parquet": parquet(release=["b"], package=["a"], maintainer=[["x"]])},
            "packages.parquet: `maintainer` holds list",
        ),
    ],
)
def test_errors_about_a_whole_file(load, files, message):
    with pytest.raises(UserError, match=message):
        load(files)


def test_a_table_is_required(land, tmp_path):
    with pytest.raises(UserError, match=r"has no table\. The tables are releases, packages"):
        land(ingest_tables, tmp_path)


def test_parquet_has_a_size_limit(load, monkeypatch):
    monkeypatch.setattr("ingest.formats.sheets.MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(UserError, match=r"packages\.parquet: unpacks to more than 1 MiB"):
        load({"packages.parquet": parquet(release=["b"], package=["a" * 2**21])})


UPLOADS = "package,uploaded_at,developer,subject\n"


@pytest.mark.parametrize(
    ("name", "content", "row"),
    [
        ("uploads", UPLOADS + 'a,2005-01-02,Al,"slow\nb,2005-01-03,Bo,Revert "fast"\n', 2),
        ("uploads", UPLOADS + 'a,2005-01-02,Al,"slow\nb,2005-01-03,Bo,"x, y"\n', 2),
        ("uploads", UPLOADS + 'a,2005-01-02,Al,"slow\nb,2005-01-03,Bo,a disk of 5"\n', 2),
        ("uploads", UPLOADS + 'a,2005-01-02,Al,"\n\nb,2005-01-03,Bo\nc,2005-01-04,Cy,"\n', 2),
        ("uploads", UPLOADS + 'a,2005-01-02,Al,"x\ny"\nb,2005-01-03,Bo,"slow\n', 3),
        ("uploads", UPLOADS + 'a,2005-01-02,"Al,x\nb,2005-01-03,Bo",y\n', 2),
        ("bugs", 'title;bug_id;package;created_at\r\n"x;1;a;2005-01-02\r\ny";2;b;2005-01-03', 2),
        ("bugs", 'bug_id,package,created_at,"title\n1,a,2005-01-02,5"\n2,a,2005-01-03,x\n', 1),
        ("packages", 'Title\nrelease,package,about\nb,a,"x\n4.10,c,y"\n', 3),
        ("packages", 'package,about\na,"x\nc,y"\n', 2),
        ("releases", 'release,release_date,about\na,2005-01-01,"x\nb,2006-01-01,y"\n', 2),
    ],
)
def test_a_stray_quote_never_swallows_rows(load, name, content, row):
    with pytest.raises(UserError, match=f"{name}.csv, row {row}: a quote "):
        load({f"{name}.csv": content})


@pytest.mark.parametrize(
    "cell",
    [
        '"It fails:\n\n  say ""hi"", twice\n"',
        '"Steps:\none, two, three, four" ',
        '"Log:\n2005-01-02 10:00:00,123,ERROR,x"',
        '"This row fails:\nc,2005-01-02,Cy,x\nThanks"',
        '"Fast" mode',
        'a disk of 5"',
    ],
)
@pytest.mark.parametrize("layout", ["{0},{1}\n", "{1},{0}\n"])
def test_an_ignored_column_may_hold_quotes_and_lines(load, warehouse, cell, layout):
    rows = [("package,uploaded_at,developer", "about")]
    rows += [("a,2005-01-02,Al", cell), ("b,2005-01-03,Bo", cell)]
    load({"uploads.csv": "".join(layout.format(*row) for row in rows)})
    assert warehouse.rows("select line_number, package from raw.uploads") == [(2, "a"), (3, "b")]
