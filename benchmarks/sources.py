"""The sources that no pipeline loads, each into an empty warehouse. Servers are on loopback."""

from importlib import import_module

from benchmarks.measure import apart
from benchmarks.rows import print_row
from benchmarks.simulated import udd_statements
from benchmarks.subjects import Subject


def time_sources(subject: Subject) -> None:
    if not subject.scale:
        return
    sizes, files = subject.scale.sizes, subject.directory / "files"

    def load(source: str, *arguments: object) -> None:
        subject.time(f"ingest {source}", "ingest", source, *arguments, is_apart=True)

    def simulated(kind: str, count: int) -> object:
        path = subject.directory / kind
        return apart(f"benchmarks.simulated:write_{kind}", path, sizes.sources, count)

    load("demo", "--scale", subject.scale)
    services = ("--changelogs-url", files / "changelogs", "--launchpad-url", files / "launchpad")
    load("ubuntu", *subject.archive_options, *services)
    load("tables", simulated("tables", sizes.bugs))
    load("git", simulated("history", 2 * sizes.sources))
    load("osv", simulated("osv", sizes.sources))

    # The tests' stand-in, which has no annotations.
    udd = import_module("tests.ingest.standins.udd")
    if not (programs := udd.find_programs()):
        print_row(subject.name, "ingest debian", None, remark="skipped: no PostgreSQL server")
        return
    with udd.running_server(programs) as port:
        udd.Udd(port).run(udd_statements(sizes.sources, sizes.bugs))
        load("debian", *subject.archive_options, "--udd", udd.dsn(port))
