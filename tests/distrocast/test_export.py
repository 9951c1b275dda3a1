"""Parquet files, with and without names."""

import re
import shutil

import duckdb
import pyarrow.parquet as pq
import pytest

from distrocast.commands.publish import report
from distrocast.export import export_tables
from distrocast.outputs import replacing
from tests.distrocast.hostile import SECRETS
from tests.helpers import write_files
from warehouse.connection import fetch_value, reading
from warehouse.errors import UserError


@pytest.fixture(scope="module")
def hidden(hostile, tmp_path_factory):
    directory = tmp_path_factory.mktemp("hidden")
    assert "fct_bugs.reporter" in hostile.cli("export", directory, "--pseudonymize").stderr
    return directory


def read(directory, table, columns="*"):
    return duckdb.sql(f"select {columns} from '{directory / table}.parquet'").fetchall()


def all_text(directory):
    """Decoded, since a search of the compressed bytes would find nothing."""
    tables = [path.with_suffix("") for path in directory.rglob("*.parquet")]
    cells = (read(directory, table, "distinct columns(*)::varchar") for table in tables)
    return "\n".join({cell for rows in cells for row in rows for cell in row if cell})


def test_every_published_table_is_written_whole(demo, tmp_path):
    directory = tmp_path / "it's new"
    assert "simulated" in demo.cli("export", directory).stderr
    tables = demo.rows("""
        select table_schema, table_name from information_schema.tables
        where table_schema in ('marts', 'features', 'reports', 'ml')
    """)
    paths = {f"{schema}.{name}": directory / schema / f"{name}.parquet" for schema, name in tables}
    assert {path for path in directory.rglob("*") if path.is_file()} == set(paths.values())
    for table, path in paths.items():
        summary = "select count(*), sum(hash(t)) from {} as t"
        written = demo.rows(summary.format("read_parquet(?)"), str(path))
        assert written == demo.rows(summary.format(table)), table
    labels = demo.rows("select key, value from parquet_kv_metadata(?)", str(paths["ml.runs"]))
    assert (b"simulated", b"true") in labels


def test_no_name_or_address_is_left_in_any_table(hostile, hidden, tmp_path):
    hostile.cli("export", tmp_path)
    plain, pseudonymized = all_text(tmp_path), all_text(hidden)
    assert [secret for secret in SECRETS if secret not in plain] == []
    assert [secret for secret in SECRETS if secret in pseudonymized] == []


def test_the_demo_keeps_none_of_its_names(demo, tmp_path):
    demo.cli("export", tmp_path, "--pseudonymize")
    text = all_text(tmp_path)
    names = demo.column("""
        select unnest(list_concat([developer], signed_names, emails)) from marts.dim_developers
        union select unnest(co_authors) from marts.fct_uploads
        union select maintainer from reports.rpt_packages where maintainer is not null
    """)
    assert len(names) > 50
    assert [name for name in names if name in text] == []


def test_ids_do_not_lead_back_to_the_warehouse(hostile, hidden):
    exported = {id_ for (id_,) in read(hidden, "features/person_features", "developer_id")}
    real = set(hostile.column("select developer_id from features.person_features"))
    assert len(exported) == len(real) > 0
    assert not exported & real


def test_a_person_has_one_pseudonym_throughout(hostile, hidden):
    real = dict(hostile.rows("select upload_id, developer from marts.fct_uploads"))
    pairs = {
        (real[n], name) for n, name in read(hidden, "marts/fct_uploads", "upload_id, developer")
    }
    pseudonyms = dict(pairs)
    assert len(pairs) == len(pseudonyms) == len(set(pseudonyms.values()))
    dale = pseudonyms["Di Dale"]
    assert read(hidden, "marts/fct_uploads", "distinct co_authors[2]") == [(dale,)]
    for table in ("marts/fct_package_releases", "reports/rpt_packages"):
        assert (dale,) in read(hidden, table, "maintainer")
    for name, reason in read(hidden, "reports/rpt_developer_forecast", "developer, reason"):
        assert reason == f"took over from ({name}), not {dale}"
    helpers = hostile.rows("select package, helpers from reports.rpt_attention")
    assert any(names for _, names in helpers)
    assert dict(read(hidden, "reports/rpt_attention", "package, helpers")) == {
        package: [pseudonyms[name] for name in names] for package, names in helpers
    }


def test_neither_the_pseudonyms_nor_their_order_follow_from_the_names(demo, tmp_path, monkeypatch):
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    drawn = []
    for _ in range(2):
        export_tables(tmp_path, pseudonymize=True)
        drawn.append(read(tmp_path, "marts/fct_uploads", "developer"))
    assert drawn[0] != drawn[1]
    names = [name for (name,) in read(tmp_path, "marts/dim_developers", "developer")]
    assert names == sorted(names)
    assert all(re.fullmatch(r"(Person|Team|Bot) \d+", name) for name in names)


def test_a_pseudonymized_export_is_not_mixed_with_older_files(demo, tmp_path):
    write_files(tmp_path, {"marts/retired.parquet": "Ada Arden"})
    assert "retired.parquet" in demo.error("export", tmp_path, "--pseudonymize")


def test_the_warehouse_is_never_overwritten(demo, tmp_path):
    warehouse = demo.copy(tmp_path / "ml")
    warehouse.path = warehouse.path.rename(tmp_path / "ml" / "runs.parquet")
    link = tmp_path / "link.html"
    link.symlink_to(warehouse.path)
    assert "warehouse itself" in warehouse.error("export", tmp_path)
    assert "warehouse itself" in warehouse.error("report", "--output", link)
    assert "not a folder" in warehouse.error("export", warehouse.path)
    assert "not a file" in warehouse.error("report", "--output", tmp_path)
    assert warehouse.path.read_bytes() == demo.path.read_bytes()


@pytest.fixture
def own(demo, tmp_path, monkeypatch):
    """A copy of the demo, which code in this process uses."""
    warehouse = demo.copy(tmp_path)
    monkeypatch.setenv("DISTROCAST_DB", str(warehouse.path))
    return warehouse


def write_as_version_0_2(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    labels = "{simulated: 'false', pseudonymized: 'false'}"
    duckdb.sql(f"copy (select 1 as one) to '{path}' (format parquet, kv_metadata {labels})")


def test_a_report_replaces_only_a_report(own, tmp_path):
    other = shutil.copy(own.path, tmp_path / "other.duckdb")
    write_files(tmp_path, {"mine.html": "<title>distrocast report, annotated</title>", "empty": ""})
    for path in (other, tmp_path / "mine.html"):
        before = path.read_bytes()
        with pytest.raises(UserError, match=f"{path.name} exists, and this command did not"):
            report(path)
        assert path.read_bytes() == before
    report(tmp_path / "empty")
    report(tmp_path / "empty", pseudonymize=True)
    assert "names hidden" in (tmp_path / "empty").read_text(encoding="utf-8")


def test_a_report_of_version_0_2_is_replaced(own, tmp_path):
    head = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta http-equiv="Content-Security-Policy" '
        """content="default-src 'none'; img-src data:">\n<title>distrocast report</title>"""
    )
    write_files(tmp_path, {"test.html": head})
    report()
    assert "simulated" in (tmp_path / "test.html").read_text(encoding="utf-8")


def test_the_default_report_steps_around_a_page_of_the_users(own, tmp_path, capsys):
    write_files(tmp_path, {"test.html": "mine"})
    for _ in range(2):
        report()
        assert "the report goes to test.2.html" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.glob("*.html")) == ["test.2.html", "test.html"]
    assert (tmp_path / "test.html").read_text() == "mine"


@pytest.mark.parametrize("kind", ["text", "parquet", "edited export"])
def test_an_export_writes_nothing_if_a_file_of_the_users_is_in_its_way(own, tmp_path, kind):
    path = write_files(tmp_path / "out", {"ml/runs.parquet": "mine"}) / "ml/runs.parquet"
    if kind == "parquet":
        duckdb.sql(f"copy (select 1) to '{path}'")
    elif kind == "edited export":
        write_as_version_0_2(path)
        pq.write_table(pq.ParquetFile(path).read(), path)
    before = path.read_bytes()
    with pytest.raises(UserError, match=r"runs\.parquet exists, and this command did not"):
        export_tables(tmp_path / "out", pseudonymize=False)
    assert list((tmp_path / "out").rglob("*.*")) == [path]
    assert path.read_bytes() == before


def test_an_export_removes_its_stale_files_and_no_others(own, tmp_path):
    out = tmp_path / "out"
    write_as_version_0_2(out / "ml/runs.parquet")
    own.rows("create table marts.retired as select 1", read_only=False)
    export_tables(out, pseudonymize=False)
    own.rows("drop table marts.retired", read_only=False)
    write_as_version_0_2(out / "ml/ancient.parquet")
    shutil.copy(out / "ml/runs.parquet", out / "ml/runs_in_may.parquet")
    write_files(out, {"ml/notes.parquet": "mine"})
    before = set(out.glob("*/*"))
    export_tables(out, pseudonymize=False)
    assert before ^ set(out.glob("*/*")) == {
        out / "marts/retired.parquet",
        out / "ml/ancient.parquet",
    }


def test_a_failed_write_leaves_the_old_files(demo, tmp_path, monkeypatch):
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    write_files(tmp_path, {"old": "kept"})
    with (
        pytest.raises(UserError, match="disk is full"),
        replacing([tmp_path / "old", tmp_path / "new"], lambda path: True) as drafts,
    ):
        drafts[0].write_text("half")
        raise OSError("disk is full")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "kept"}


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("update ml.runs set fingerprint = 'other'", "distrocast forecast"),
        ("update meta.builds set is_finished = false", "distrocast build"),
    ],
)
def test_stale_results_are_refused(demo, tmp_path, change, advice):
    warehouse = demo.copy(tmp_path)
    warehouse.rows(change, read_only=False)
    assert advice in warehouse.error("export", tmp_path / "out")
    assert advice in warehouse.error("report")
    assert list(tmp_path.iterdir()) == [warehouse.path]


def test_an_export_has_the_memory_limit_of_a_build(demo, tmp_path, monkeypatch):
    limit, seen = "select current_setting('memory_limit')", []
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    monkeypatch.setattr(
        "distrocast.export.published_tables",
        lambda connection: seen.append(fetch_value(connection, limit)) or [],
    )
    export_tables(tmp_path, pseudonymize=False)
    with reading(spills=True) as connection:
        assert seen == [fetch_value(connection, limit)]
