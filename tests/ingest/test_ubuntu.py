"""All three services together, against the simulated distribution and a small broken one."""

import os
import random
import subprocess
import sys
from dataclasses import dataclass
from itertools import count

import pytest

from ingest.simulation.scales import Scale
from ingest.simulation.write import write_distribution
from tests.helpers import PROJECT, write_files
from tests.ingest.samples import PACKAGES, pool_file, publish, stanza
from tests.ingest.standins.changelogs import changelog_host
from tests.ingest.standins.launchpad import Launchpad
from tests.ingest.standins.server import UNAVAILABLE, Server, files, flaky
from warehouse.errors import UserError

RAW_TABLES = ("releases", "binaries", "source_packages", "changelog_entries", "coverage", "rejects")
MARTS = (
    "dim_releases",
    "dim_developers",
    "fct_package_releases",
    "fct_dependencies",
    "fct_package_developers",
    "fct_bugs",
)


@dataclass
class Services:
    servers: list[Server]
    command: list[str]

    def set_fault(self, fault):
        for server in self.servers:
            server.fault, server.log = fault, []


def ubuntu_command(servers, *options):
    names = ("--mirror", "--changelogs-url", "--launchpad-url")
    urls = (f"{name}={server.url}" for name, server in zip(names, servers, strict=True))
    return ["ubuntu", *urls, *map(str, options)]


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    directory = tmp_path_factory.mktemp("simulated")
    return directory, write_distribution(directory, Scale.SMALL, 0)


@pytest.fixture
def services(simulated, serve):
    directory, written = simulated
    tracker = Launchpad()
    tracker.add_pages(directory / "launchpad")
    hosts = files(directory / "archive"), changelog_host(directory / "changelogs"), tracker
    servers = list(map(serve, hosts))
    options = (
        *("--releases", ",".join(written.releases), "--components", "main,universe"),
        *("--since", "2018-01-01", "--until", written.complete_until),
    )
    return Services(servers, ubuntu_command(servers, *options))


def raw_rows(warehouse):
    """Without where a bug was read, which depends on how the windows fell."""
    queries = [f"select count(*), sum(hash(t)) from raw.{table} as t" for table in RAW_TABLES]
    queries.append("select * exclude (file_name, line_number) from raw.bugs order by all")
    return list(map(warehouse.rows, queries))


def test_the_services_give_the_marts_that_the_files_do(ingest, services, warehouse, demo):
    ingest(*services.command)
    warehouse.cli("build")
    for table in MARTS:
        query = f"from marts.{table} order by all"
        assert warehouse.rows(query) == demo.rows(query), table
    # The demo's changelogs go on past the last version that a release shipped.
    uploads = "select * exclude (upload_id) from marts.fct_uploads where release is not null"
    assert warehouse.rows(f"{uploads} order by all") == demo.rows(f"{uploads} order by all")
    packages = warehouse.value("select count(distinct package) from raw.binaries")
    assert len(services.servers[1].log) == packages


@pytest.mark.trial
def test_failures_and_repeats_change_nothing(ingest, services, warehouse, tmp_path, capsys):
    ingest(*services.command)
    assert "60 index files" in capsys.readouterr().err
    expected = raw_rows(warehouse)

    services.set_fault(flaky(0.1))
    command = [*services.command, "--fresh", "--cache", tmp_path / "second"]
    ingest(*command)
    statuses = [status for server in services.servers for _, status in server.log]
    assert set(statuses) == {200, 429, 502, 503, 0}
    assert raw_rows(warehouse) == expected

    services.set_fault(lambda request: None)
    ingest(*command)
    mirror, host, launchpad = (server.log for server in services.servers)
    assert {request.path.rpartition("/")[2] for request, _ in mirror} == {"Release"}
    assert (len(host), len(launchpad)) == (0, 1)

    services.set_fault(lambda request: None)
    ingest(*command, "--offline")
    assert not any(server.log for server in services.servers)
    assert raw_rows(warehouse) == expected


@pytest.mark.trial
def test_a_killed_run_resumes(ingest, services, warehouse, tmp_path):
    ingest(*services.command, "--cache", tmp_path / "undisturbed")
    expected = raw_rows(warehouse)
    changelog_count = len(services.servers[1].log)
    warehouse.path.unlink()

    rng, fetched = random.Random(0), []
    # Twice while each service is asked.
    for server, most in zip(services.servers * 2, (25, 150, 60) * 2, strict=True):
        services.set_fault(lambda request: None)
        with subprocess.Popen(
            [sys.executable, "-m", "ingest", *services.command],
            env=os.environ | {"PYTHONPATH": str(PROJECT)},
            stderr=subprocess.DEVNULL,
        ) as process:
            server.fault = kill_after(process, rng.randrange(1, most))
        fetched += services.servers[1].served()
    services.set_fault(lambda request: None)
    ingest(*services.command)
    assert raw_rows(warehouse) == expected
    assert len(fetched) < changelog_count + 20


def kill_after(process, request_count):
    numbers = count()
    return lambda request: process.kill() if next(numbers) == request_count else None


@pytest.mark.trial
def test_what_could_not_be_had_is_unknown_and_not_zero(ingest, serve, warehouse, tmp_path):
    versions = {"whole": "123", "idle": "111", "absent": "123", "busy": "123", "resynced": "1u3"}
    versions |= {"stale": "123", "removed": "12"}
    for position, release in enumerate(("disco", "eoan", "focal")):
        shipped = {name: text[position : position + 1] for name, text in versions.items()}
        index = "".join(
            stanza(name, text.replace("u", "2u")) for name, text in shipped.items() if text
        )
        publish(tmp_path, release, {PACKAGES: index.encode()})
    dates = {"1": "2019-03-01", "2": "2019-09-01", "3": "2020-03-01"}
    held = {"whole": "321", "idle": "1", "busy": "321", "resynced": "31", "stale": "21"}
    for name, text in (held | {"removed": "21"}).items():
        write_files(tmp_path, pool_file(name, *text, dates=dates))
    calendar = "distribution,release,release_date,is_lts\nubuntu,groovy,2020-10-01,true\n"
    write_files(tmp_path, {"calendar.csv": calendar})
    tracker = Launchpad()
    for number in range(301):
        tracker.add(number, "whole", "2020-01-20")
    tracker.add(400, "whole", "2019-05-01")
    servers = [serve(files(tmp_path)), serve(files(tmp_path)), serve(tracker)]
    servers[1].fault = lambda request: "busy" in request.path and UNAVAILABLE
    servers[2].fault = lambda request: "ws.start" in request.query and UNAVAILABLE

    options = ("--releases", "disco..focal", "--calendar", tmp_path / "calendar.csv")
    with pytest.raises(UserError, match=r"(?s)1 of the changelogs.*Bugs created from 2020-01-20"):
        ingest(*ubuntu_command(servers, *options))
    warehouse.cli("build")
    counts = """
        select package, list({} order by release_index)
        from marts.fct_package_releases join marts.dim_releases using (release)
        where is_listed group by package
    """
    assert dict(warehouse.rows(counts.format("developer_count"))) == {
        "whole": [1, 1, 1],
        "idle": [1, 0, 0],
        "absent": [None, None, None],
        "busy": [None, None, None],
        "resynced": [1, None, 1],
        "stale": [1, 1, None],
        "removed": [1, 1],
    }
    assert dict(warehouse.rows(counts.format("bug_count")))["whole"] == [1, None, 0]
    assert warehouse.value("select is_lts from marts.dim_releases where release = 'groovy'")
    lines = [" ".join(line.split()) for line in warehouse.cli("status").stdout.splitlines()]
    assert "disco main 71.4% complete" in lines
    assert "eoan main 57.1% incomplete" in lines
