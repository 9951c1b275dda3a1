import io
import json
import zipfile
from contextlib import suppress
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.formats.osv import read_entries, read_record
from tests.helpers import write_files
from tests.ingest.samples import entry, stanza
from tests.ingest.standins.server import Answer
from warehouse.dbt import Signal, build
from warehouse.errors import UserError


def record(name, *packages, published="2022-02-01", ecosystem="Debian:12", **fields):
    return {
        "id": name,
        "modified": "2024-05-06T07:08:09.123456789Z",
        "published": published and f"{published}T00:00:00Z",
        "affected": [{"package": {"name": each, "ecosystem": ecosystem}} for each in packages],
        **fields,
    }


def as_files(*records):
    return {f"{each['id']}.json": json.dumps(each) for each in records}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


ONE = record("DEBIAN-CVE-2022-1", "foo", "foo", upstream=["CVE-2022-1"])


def test_the_fields_of_a_record():
    severities = [
        {"type": "CVSS_V3", "score": "CVSS:3.1/AV:L"},
        {"type": "Ubuntu", "score": "High"},
    ]
    found = read_record(ONE | {"published": "2022-02-01T01:00:00+02:00", "severity": severities})
    assert found[:-1] == (
        *("DEBIAN-CVE-2022-1", [], ["CVE-2022-1"], [], datetime(2022, 1, 31, 23)),
        *(False, "high", ["foo"], ["Debian"]),
    )


KEYS = st.sampled_from([*ONE, "package", "name", "ecosystem", "severity", "type", "vulns"])
VALUES = st.recursive(
    st.sampled_from([None, 1, "", "Ubuntu", "\ud800", "0001-01-01T00:00:00+01:00"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


@settings(max_examples=100)
@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_odd_fields_give_a_storable_record_or_a_value_error(fields):
    (found,) = read_entries(json.dumps(ONE | fields).encode())
    read = None
    with suppress(ValueError):
        read = read_record(found)
    assert (read is None and "id" in fields) or "".join([read.record_id, *read.packages]).encode()


@pytest.mark.parametrize("form", ["all.zip", "folder", "list.json"])
def test_each_form_of_a_dump(ingest, warehouse, tmp_path, form):
    files = {"a/one.json": json.dumps(ONE), "README": "", "._one.json": "\0"}
    write_files(tmp_path / "folder", files)
    write_files(tmp_path, {"all.zip": zipped(files), "list.json": json.dumps({"vulns": [ONE]})})
    for _ in range(2):
        ingest("osv", tmp_path / form)
    assert warehouse.column("select record_id from raw.osv_records") == [ONE["id"]]
    assert warehouse.column("select complete_until_date from raw.coverage") == [date(2024, 5, 7)]
    assert warehouse.rows("from raw.rejects") == []


def test_what_does_not_count_is_listed(ingest, warehouse, tmp_path):
    odd = (record("a", "x", withdrawn="2023"), record("b"), record("c", "x", published=None))
    ingest("osv", write_files(tmp_path, as_files(ONE, *odd) | {"d.json": "{", "e.json": "[1]"}))
    assert warehouse.column("select reason from raw.rejects order by file_name") == [
        *("withdrawn", "no_package", "no_readable_date", "unreadable_file", "not_a_record")
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("all.zip", zipped(as_files(ONE))[:-30], "not a whole zip"),
        ("all.json", "<html>", "no dated record.*all.json: Expecting value"),
    ],
    ids=["cut", "page"],
)
def test_a_file_without_records_is_refused(ingest, tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        ingest("osv", write_files(tmp_path, {name: content}) / name)


def test_a_url_is_fetched_again_only_if_it_changed(ingest, serve, warehouse):
    whole = Answer(200, zipped(as_files(ONE)), (("ETag", '"1"'),))
    server = serve(lambda request: Answer(304) if request.headers["If-None-Match"] else whole)
    server.fault = lambda request: not server.log and Answer(200, b"PK", (("Content-Length", 9),))
    url = f"{server.url}/Debian/all.zip"
    with pytest.raises(UserError, match="--offline"):
        ingest("osv", url, "--offline")
    ingest("osv", url)
    ingest("osv", url)
    server.fault = lambda request: Answer(200, b"<html>Log in</html>")
    with pytest.raises(UserError, match="not a zip file"):
        ingest("osv", url)
    ingest("osv", url, "--offline")
    assert [status for _, status in server.log] == [200, 200, 304, 200]
    assert warehouse.value("select count(*) from raw.osv_records") == 1


def test_a_vulnerability_counts_once_for_a_loaded_package(ingest, warehouse, tmp_path, capsys):
    records = [
        record("UBUNTU-CVE-2022-1", "foo", "absent", related=["USN-1-1"]),
        record("UBUNTU-CVE-2022-2", "Bar"),
        record("USN-1-1", "foo", "bar", upstream=["UBUNTU-CVE-2022-1", "UBUNTU-CVE-2022-2"]),
        record("DSA-1-1", "foo", aliases=["CVE-2022-1", "CVE-2022-3", "CVE-2022-4"]),
        record("UBUNTU-CVE-2022-4", "foo", withdrawn="2023-01-01T00:00:00Z"),
        record("DSA-1-2", "foo", published="2022-09-01"),
        record("DSA-2-1", "bar"),
        record("DSA-2-2", "bar", published="2022-09-01"),
        record("GHSA-a", "bar", aliases=["PYSEC-1"], published="2022-03-01"),
        record("PYSEC-1", "bar", aliases=["CVE-2022-5"], published="2022-04-01"),
        record("GHSA-b", "bar", aliases=["CVE-2022-5"], withdrawn="2023-01-01T00:00:00Z"),
    ]
    for each in records:
        for item in each["affected"]:
            item["package"]["ecosystem"] = "Ubuntu:22.04:LTS"
    files = {"etc/debian_version": "12.1", "var/lib/dpkg/status": ""}
    for name in ("foo", "bar", "quiet"):
        files["var/lib/dpkg/status"] += stanza(name)
        files[f"usr/share/doc/{name}/changelog"] = entry(name, body="  * Closes: #7")
    ingest("system", "--root", write_files(tmp_path / "root", files))
    with pytest.raises(UserError, match="--signal vulnerabilities: none are loaded"):
        build(signal=Signal.VULNERABILITIES)
    ingest("osv", write_files(tmp_path / "osv", as_files(*records)))
    assert "2 of the 3 package names" in capsys.readouterr().err
    warehouse.cli("build")
    assert warehouse.rows("""
        select package, bug_id, month(created_at) from marts.fct_bugs order by all
    """) == [
        *[("bar", "CVE-2022-2", 2), ("bar", "CVE-2022-5", 3), ("bar", "DSA-2", 2)],
        *[("foo", "CVE-2022-1", 2), ("foo", "CVE-2022-3", 2), ("quiet", "debian:7", 3)],
    ]
    assert warehouse.rows("""
        select package, bug_count from marts.fct_package_releases
        where release = '2022-01' order by 1
    """) == [("bar", 3), ("foo", 2), ("quiet", 0)]


@pytest.mark.parametrize("offset", [6, 46], ids=["version", "name"])
def test_a_zip_with_a_damaged_directory_is_refused(ingest, tmp_path, offset):
    dump = bytearray(zipped({"é.json": json.dumps(ONE)}))
    dump[dump.index(b"PK\x01\x02") + offset] = 0xFF
    with pytest.raises(UserError, match=r"all\.zip is not a whole zip file"):
        ingest("osv", write_files(tmp_path, {"all.zip": bytes(dump)}) / "all.zip")
