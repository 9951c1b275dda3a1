import json
from datetime import datetime, timedelta

import pytest

from ingest.landing import utc_now
from ingest.simulation.scales import Scale
from ingest.simulation.write import write_distribution
from tests.helpers import write_files
from tests.ingest.samples import PACKAGES, publish, stanza
from tests.ingest.standins.server import files
from tests.ingest.standins.udd import PASSWORD, Relay, Udd, dsn, find_programs, running_server
from warehouse.errors import UserError

trial = pytest.mark.trial
NOW = utc_now()
BUG = "id, package, source, arrival, severity, status"
UPLOAD = "source, version, date, distribution, changed_by_name, changed_by_email"
SUE = ("Sue Sponsor", "sue@example.org")
ANN = ("Ann Example", "ann@example.org")


@pytest.fixture(scope="module")
def port():
    if not (programs := find_programs()):
        pytest.skip("PostgreSQL's server is not installed (on Debian, the package postgresql)")
    with running_server(programs) as number:
        yield number


@pytest.fixture
def udd(port, monkeypatch):
    monkeypatch.setattr("ingest.udd.client.sleep", lambda seconds: None)
    database = Udd(port)
    database.add("bugs", BUG, [(90, "foo", "foo", NOW - timedelta(2), "normal", "pending")])
    database.add("upload_history", UPLOAD, [("foo", "9", NOW - timedelta(2), "unstable", *ANN)])
    return database


def publish_debian(mirror, name, index, **options):
    folder = publish(mirror, name, {PACKAGES: index.encode()}, origin="Debian", **options)
    release = (folder / "Release").read_text()
    yesterday = f"{NOW - timedelta(1):%d %b %Y}"
    write_files(folder, {"Release": release.replace("Mon, 01 Jun 2020", yesterday)})


@pytest.fixture
def mirror(tmp_path):
    both = stanza("foo") + stanza("bar", depends="foo")
    old = stanza("libfoo1", source="foo") + stanza("tool", source="foo")
    publish_debian(tmp_path / "mirror", "bookworm", both + old)
    publish_debian(tmp_path / "mirror", "trixie", both + stanza("tool", source="bar"))
    publish_debian(tmp_path / "mirror", "unstable", both + stanza("new"), codename="sid")
    return tmp_path / "mirror"


@pytest.fixture
def load(ingest, mirror, udd):
    return lambda *options, dsn=udd.dsn: ingest(
        "debian", "--mirror", mirror, "--udd", dsn, *options
    )


def coverage(warehouse):
    return warehouse.rows("""
        select subject, complete_from_date, complete_until_date from raw.coverage order by 1
    """)


@trial
def test_debian_today(load, udd, warehouse, tmp_path):
    day = datetime(2024, 2, 1)
    filings = [
        (1, "libfoo1", "libfoo1", day),
        (2, "src:bar", "bar", day),
        (3, "foo,libfoo1, bar", "foo,libfoo1,bar", day),
        (4, "tool", "bar", day),
        (5, "tool", "bar", datetime(2025, 9, 1)),
        (6, "unlisted-binary", "bar", day),
        (7, "foo", "foo", day),
        (8, "wnpp", "wnpp", day),
        (9, "ftp.debian.org", "ftp.debian.org", day),
        (10, "foo", "foo", datetime(1970, 1, 1)),
        (11, "", "", day),
        (12, "wordpress", "wordpress", day),
        (90, "foo", "foo", NOW - timedelta(2)),
    ]
    udd.add("archived_bugs", BUG, [(*filing, "serious", "done") for filing in filings])
    udd.add("archived_bugs_merged_with", "id, merged_with", [(1, 7), (7, 1)])
    udd.add(
        "upload_history",
        f"{UPLOAD}, signed_by_name, signed_by_email, nmu",
        [
            ("foo", "1", day, "unstable", *ANN, "Ann Example", "ann@debian.org", False),
            (
                "foo",
                "1+deb12u1",
                day,
                "bookworm-security",
                "Sec Person",
                "s@x.org",
                "N/A",
                "",
                False,
            ),
            ("bar", "1-1.1", day, "unstable", "Bo Li", "bo@example.org", *ANN, True),
            ("old", "9", day, "unstable", *SUE, *SUE, False),
            ("sponsored", "9", NOW - timedelta(3), "unstable", *ANN, *SUE, False),
        ],
    )
    udd.add("upload_history_closes", "source, version, bug", [("bar", "1-1.1", 2)])
    udd.run(r"""
        insert into upload_history (source, version, date, changed_by)
        values ('bar', '2', '2024-03-01', E'Ren\xe9 <rene@example.org>');
        insert into wnpp values (8, 'RFH', 'foo'), (20, 'O', 'bar'), (21, 'ITP', 'other');
        insert into orphaned_packages values ('bar', 'O', 20, '', '2025-01-01');
        insert into popcon_src values ('foo', 1200);
    """)
    load()
    warehouse.cli("build")
    assert warehouse.value("select as_of_date from marts.dim_present") == NOW.date()
    assert warehouse.value("select max(release) from marts.dim_releases")[:2] == "20"
    assert warehouse.rows("select bug_id::int, package from marts.fct_bugs order by all") == [
        *[(1, "foo"), (2, "bar"), (3, "bar"), (3, "foo"), (4, "foo"), (5, "bar"), (6, "bar")],
        *[(12, "wordpress"), (90, "foo")],
    ]
    assert warehouse.rows("""
        select detail::int, reason from marts.fct_exclusions
        where record_kind = 'bug' and try_cast(detail as int) between 7 and 11 order by 1
    """) == [
        *[(7, "merged"), (8, "pseudo_package"), (9, "pseudo_package")],
        *[(10, "no_readable_date"), (11, "no_package")],
    ]
    assert warehouse.rows("""
        select version, uploaded_at, developer, is_nmu, sponsor, closed_bug_ids, is_stable_update
        from marts.fct_uploads where version != '9' order by version
    """) == [
        ("1", day, "Ann Example", False, None, [], False),
        ("1+deb12u1", day, "Sec Person", False, None, [], True),
        ("1-1.1", day, "Bo Li", True, "Ann Example", ["debian:2"], False),
        ("2", datetime(2024, 3, 1), "Ren\ufffd", None, None, [], False),
    ]
    assert warehouse.rows("from marts.fct_installs") == [("foo", 1200)]
    assert warehouse.rows("select package, kind, opened_at from marts.fct_help_requests") == [
        ("bar", "orphaned", datetime(2025, 1, 1)),
        ("foo", "help_wanted", day),
    ]
    warehouse.cli("forecast")
    attention = (
        "select is_orphaned, install_count, reason from reports.rpt_attention where package = ?"
    )
    assert warehouse.rows(attention, "bar")[0][:2] == (True, None)
    assert "asked for help; " in warehouse.rows(attention, "foo")[0][2]
    seen = "select is_active, last_seen_date from reports.rpt_developers where developer = ?"
    assert warehouse.rows(seen, SUE[0]) == [(True, NOW.date() - timedelta(3))]
    assert "new" in warehouse.column("select package from reports.rpt_packages")

    warehouse.cli("build", "--as-of", NOW.date() - timedelta(1), "--signal", "fixes")
    assert (
        warehouse.rows(
            "select 1 from marts.fct_installs union select 1 from marts.fct_help_requests"
        )
        == []
    )
    assert warehouse.rows("select bug_id, is_fix from marts.fct_bugs") == [("debian:2", True)]

    affected = [{"package": {"name": "foo", "ecosystem": "Debian:12"}}]
    record = {"id": "DEBIAN-CVE-2024-1", "published": f"{day}Z", "affected": affected}
    write_files(tmp_path / "osv", {"a.json": json.dumps(record | {"modified": f"{NOW}Z"})})
    root = write_files(tmp_path / "root", {"var/lib/dpkg/status": stanza("libfoo1", source="foo")})
    output = warehouse.cli(
        "run", "osv", tmp_path / "osv", "--signal", "vulnerabilities", "--installed", "--root", root
    ).stdout
    assert " foo " in output and " bar " not in output
    assert warehouse.rows("""
        select package, bug_count from marts.fct_package_releases
        where release = '2024-01' order by 1
    """) == [("bar", 0), ("foo", 1)]


@trial
def test_the_simulation_gives_the_same_marts_with_connections_cut_at_random(
    ingest, udd, demo, warehouse, tmp_path, monkeypatch
):
    udd = Udd(udd.port)
    written = write_distribution(tmp_path, Scale.SMALL, 0)
    # A Debian bug has one date, where each of a Launchpad bug's packages has its own.
    bugs = demo.rows("""
        select row_number() over (order by day, bug_id), string_agg('src:' || package, ','),
            string_agg(package, ','), day
        from (select bug_id, package, min(created_at) as day from raw.bugs group by all)
        group by bug_id, day
    """)
    udd.add("bugs", "id, package, source, arrival", bugs[::2])
    udd.add("archived_bugs", "id, package, source, arrival", bugs[1::2])
    uploads = demo.rows("""
        select package, version, uploaded_at, distributions, signer_name, signer_email
        from raw.changelog_entries
    """)
    udd.add("upload_history", UPLOAD, uploads)
    monkeypatch.setattr("ingest.udd.copies.PART_ROW_COUNT", 100)
    archive = ("--mirror", tmp_path / "archive", "--components", "main,universe")
    with Relay(udd.port, most_bytes=60_000) as relay:
        ingest("debian", *archive, "--releases", ",".join(written.releases), "--udd", relay.dsn)
    assert relay.cut_count > 10
    warehouse.cli("build")
    for query in (
        "select release, package, version, size_bytes, bug_count from marts.fct_package_releases",
        "select release, package, depends_on, via from marts.fct_dependencies",
        "select package, version, uploaded_at, developer, release from marts.fct_uploads",
        "select release, package, developer from marts.fct_package_developers",
        "select created_at, package, release, exclusion_reason from marts.fct_bugs",
    ):
        assert set(warehouse.rows(query)) == set(demo.rows(query)) != set(), query


@trial
def test_a_stopped_copy_goes_on_and_a_whole_one_serves_offline(load, udd, warehouse, monkeypatch):
    monkeypatch.setattr("ingest.udd.copies.PART_ROW_COUNT", 100)
    udd.run("insert into bugs (id, source) select n, 'foo' from generate_series(100, 9999) as n")
    with Relay(udd.port, total_bytes=100_000) as relay:
        with pytest.raises(UserError, match=r"(?s)cannot be read.*goes on where"):
            load(dsn=relay.dsn)
        with pytest.raises(UserError, match="no whole copy"):
            load("--offline", dsn=relay.dsn)
        relay.sent_bytes, relay.total_bytes = 0, 10**9
        load(dsn=relay.dsn)
        resumed_bytes, relay.sent_bytes = relay.sent_bytes, 0
        load(dsn=relay.dsn)
        assert resumed_bytes < relay.sent_bytes - 75_000
    load("--offline", dsn=relay.dsn)
    assert warehouse.rows("select count(*), count(distinct bug_id) from raw.udd_bugs") == [
        (9901,) * 2
    ]
    assert len(list(warehouse.path.parent.glob("distrocast-cache/udd/*/*"))) == 1


@trial
def test_what_udd_lacks_is_named_and_costs_only_itself(load, udd, warehouse, capsys):
    udd.run("drop table popcon_src, archived_bugs; alter table upload_history drop column nmu")
    load()
    notes = capsys.readouterr().err
    assert "no table popcon_src" in notes and "no column nmu in upload_history" in notes
    assert warehouse.rows("select version, is_nmu from raw.udd_uploads") == [("9", None)]
    today = NOW.date()
    assert coverage(warehouse) == [("bugs", today - timedelta(28), today), ("uploads", None, today)]
    udd.run("drop table bugs, upload_history")
    with pytest.raises(UserError, match="Is it UDD"):
        load()


@trial
def test_an_old_copy_of_udd_does_not_speak_for_today(load, udd, warehouse):
    udd.run("update bugs set arrival = '2024-02-01 10:00'")
    load()
    assert coverage(warehouse)[0] == ("bugs", None, datetime(2024, 2, 2).date())


@trial
def test_an_old_release_is_found_in_the_second_archive(
    ingest, udd, mirror, serve, warehouse, tmp_path, monkeypatch
):
    publish_debian(tmp_path / "old", "buster", stanza("foo"))
    urls = [serve(files(folder)).url for folder in (mirror, tmp_path / "old")]
    monkeypatch.setattr("ingest.addresses.DEBIAN_MIRRORS", urls)
    ingest("debian", "--udd", udd.dsn, "--releases", "buster..trixie")
    assert warehouse.rows("""
        select snapshot, location from raw.snapshots join raw.loads using (load_id)
        order by snapshot_date
    """) == [("buster", urls[1]), ("bookworm", urls[0]), ("trixie", urls[0]), ("sid", urls[0])]


@trial
def test_a_password_is_never_shown_or_stored(load, udd, warehouse, tmp_path, capsys):
    load()
    with pytest.raises(UserError, match="authentication failed") as refusal:
        load(dsn=dsn(udd.port, f"{PASSWORD}2"))
    assert PASSWORD not in f"{refusal.value}{capsys.readouterr()}{warehouse.rows('from raw.loads')}"
    for path in tmp_path.rglob("*"):
        assert PASSWORD.encode() not in bytes(path) + (path.read_bytes() if path.is_file() else b"")


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"password=a {PASSWORD}",
        f"postgresql://me:a@{PASSWORD}@127.0.0.1/udd",
        f"postgresql://127.0.0.1:1/{PASSWORD}@127.0.0.1/udd",
        f"postgresql://me:%{PASSWORD}@127.0.0.1/udd",
        f"host=127.0.0.1;user=me;password={PASSWORD}",
        f"postgresql://127.0.0.1:1/udd&password={PASSWORD}",
        f"host=me:{PASSWORD}@127.0.0.1",
    ],
)
def test_a_malformed_dsn_is_not_quoted(ingest, tmp_path, text):
    with pytest.raises(UserError, match="not a PostgreSQL connection string") as refusal:
        ingest("debian", "--mirror", tmp_path, "--udd", text)
    assert PASSWORD not in str(refusal.value) and refusal.value.__context__ is None
