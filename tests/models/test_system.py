"""A Debian system: half-years, fixes for bugs, and trimmed changelogs."""

import gzip
import json

import pytest

from tests.helpers import Warehouse, write_files

TRIM = "# Older entries have been removed from this changelog.\n"


def changelog(package, dates, tail=""):
    entries = [
        f"{package} (1.{n}) unstable; urgency=low\n\n  * Closes: #{n}, #{n}0. LP: #{n}\n\n"
        f" -- Kit Keeper <kit@example.org>  {date} 12:00:00 +0000\n\n"
        for n, date in enumerate(dates, start=1)
    ]
    return gzip.compress(("".join(reversed(entries)) + tail).encode())


@pytest.fixture(scope="module")
def system(made_once):
    def fill(directory):
        status = "\n".join(
            f"Package: {name}\nStatus: install ok installed\nVersion: 1.3\nInstalled-Size: 2\n"
            for name in ("whole", "trimmed", "undocumented")
        )
        files = {
            "etc/os-release": "ID=debian\n",
            "var/lib/dpkg/status": status,
            "usr/share/doc/whole/changelog.gz": changelog(
                "whole", ["1 Mar 2019", "1 Mar 2077", "1 Mar 2020", "1 Aug 2021"]
            ),
            "usr/share/doc/trimmed/changelog.gz": changelog(
                "trimmed", ["1 Mar 2020", "1 Mar 2021"], TRIM
            ),
        }
        root = write_files(directory / "root", files)
        result = Warehouse(directory / "test.duckdb").cli("run", "system", "--root", root)
        (directory / "run.txt").write_text(result.stdout, encoding="utf-8")

    return Warehouse(made_once("system", fill) / "test.duckdb")


def history(system, package):
    query = """
        select release, bug_count, developer_count from marts.fct_package_releases
        where package = ? order by release
    """
    return system.rows(query, package)


def test_a_whole_changelog_shows_quiet_times_as_zero(system):
    assert history(system, "whole") == [
        ("2019-07", 0, 1),
        ("2020-01", 3, 0),
        ("2020-07", 0, 1),
        ("2021-01", 0, 0),
        ("2021-07", None, 0),
        ("2022-01", None, None),
    ]


def test_the_time_before_a_trim_is_unknown(system):
    assert history(system, "trimmed") == [
        ("2020-07", 0, None),
        ("2021-01", 3, 0),
        ("2021-07", None, 1),
        ("2022-01", None, None),
    ]
    assert system.rows("""
        select bug_count_lag_1, bug_count_lag_2 from features.bug_features
        where package = 'trimmed' and release = '2021-01'
    """) == [(0, None)]


def test_a_package_without_a_changelog_is_unknown(system):
    assert history(system, "undocumented") == [("2022-01", None, None)]
    assert not system.rows(
        "from reports.rpt_attention where package = 'undocumented' and score > 0"
    )


def test_a_date_in_the_future_is_excluded_and_does_not_extend_the_data(system):
    reasons = "select detail, reason from marts.fct_exclusions where record_kind = 'upload'"
    assert system.rows(reasons) == [("1.2", "dated_in_future")]
    assert system.column("select distinct release from ml.bug_forecast") == ["2021-07"]


def test_fixes_cannot_backtest_attention(system, tmp_path):
    result = system.copy(tmp_path).cli("evaluate", "--task", "attention")
    assert "a fix needs an upload" in result.stderr
    assert result.stdout == ""


def test_every_output_says_fixes(system):
    run = (system.path.parent / "run.txt").read_text(encoding="utf-8")
    assert "fixes" in run
    assert "bugs" not in run
    for command in ("bugs", "attention"):
        rows = json.loads(system.cli(command, "--format", "json").stdout)
        assert rows[0]["bug_signal"] == "fixes"
