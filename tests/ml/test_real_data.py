"""The known answers of the real data sets."""

import pytest

from tests.helpers import REAL_DATA, needs_real_data

pytestmark = needs_real_data


def metrics(warehouse, model):
    return dict(warehouse.rows("select metric, value from ml.metrics where model = ?", model))


def test_the_jaunty_system(jaunty):
    assert (
        jaunty.value("select count(*) from marts.fct_package_releases where release = 'jaunty'")
        == 693
    )
    assert jaunty.value("select count(distinct package) from marts.fct_uploads") == 692
    assert jaunty.value("select count(*) from marts.fct_uploads") == pytest.approx(40_375, rel=0.01)
    output = (jaunty.path.parent / "run.txt").read_text(encoding="utf-8")
    assert "Most fixes expected, 2009-04-23 to 2009-10-23" in output
    assert "Likely developers, 2009-04-23 to 2009-10-23" in output


def test_ubuntu_cves(warehouse):
    warehouse.cli("run", "tables", REAL_DATA / "ubuntu-cves")
    warehouse.cli("evaluate", "--models", "last", "--test-releases", "eoan")
    assert warehouse.rows("""
        select count(*), sum(bug_count)
        from ml.bug_scores join marts.fct_package_releases using (release, package)
    """) == [(1979, 3166)]
    assert warehouse.column("select distinct release from ml.bug_forecast") == ["focal"]


def test_ubuntu_developers(warehouse):
    warehouse.cli("ingest", "tables", REAL_DATA / "ubuntu-developers")
    warehouse.cli("build", "--paper")
    result = warehouse.cli("evaluate", "--models", "recency,lr_auto", "--test-releases", "wily")
    recency = metrics(warehouse, "recency")
    assert (recency["packages"], recency["handovers"]) == (6649, 1225)
    assert (recency["mrr"], recency["candidate_recall"]) == pytest.approx(
        (0.8281, 0.8425), abs=5e-5
    )
    # The published figure stands beside ours.
    assert any("lr_auto" in line and "0.7480" in line for line in result.stdout.splitlines())


def test_the_ubuntu_mirror(warehouse, unpacked):
    mirror = unpacked("ubuntu-mirror")
    warehouse.cli("run", "archive", "--mirror", mirror, "--releases", "trusty..jammy")
    assert warehouse.rows("""
        select release, package_count, dependency_count
        from reports.rpt_release_trends join marts.dim_releases using (release, release_date)
        where is_lts order by release_date
    """) == [
        ("trusty", 3092, 13_174),
        ("xenial", 2387, 11_304),
        ("bionic", 2245, 10_568),
        ("focal", 2288, 10_613),
        ("jammy", 2351, 11_211),
    ]
