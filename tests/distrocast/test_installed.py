import json
import tarfile

import pytest

from tests.helpers import write_files
from tests.ingest.samples import stanza


@pytest.fixture(scope="module")
def system(demo, tmp_path_factory):
    """A root with two of the demo's packages, one under an old source name, and a vendor's."""
    (first, binary), (second, other_binary) = demo.rows("""
        select package, max(binary_name) from reports.rpt_attention
        join marts.fct_binaries using (package) join reports.rpt_bug_forecast using (package)
        group by package order by min(rpt_attention.rank) limit 2 offset 30
    """)
    status = stanza(binary, source=first) + stanza(other_binary, source="old") + stanza("vendor")
    return write_files(tmp_path_factory.mktemp("root"), {"var/lib/dpkg/status": status}), {
        first,
        second,
    }


@pytest.mark.parametrize("command", ["attention", "bugs", "plan"])
def test_a_list_is_narrowed_to_a_root(demo, system, command):
    root, packages = system
    result = demo.cli(command, "--installed", "--root", root, "--format", "json")
    assert {row["package"] for row in json.loads(result.stdout)} == packages
    assert "2 of the 3 source packages" in result.stderr and "Not in it: vendor." in result.stderr


def test_the_report_is_narrowed_to_a_tar_file(demo, system, tmp_path):
    root, packages = system
    with tarfile.open(tmp_path / "root.tar", "w") as archive:
        archive.add(root, ".")
    demo.cli("report", "--root", tmp_path / "root.tar", "--output", tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    names = demo.column("select package from reports.rpt_packages")
    assert {name for name in names if f'"{name}"' in html} == packages
