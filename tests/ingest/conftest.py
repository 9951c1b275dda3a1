from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from ingest.cli import sources_app
from ingest.landing import landing
from ingest.options import CALENDAR_VARIABLE
from tests.ingest.standins.server import Server


@pytest.fixture
def land(warehouse):
    """Runs one source's ingest function in a transaction, as its command does."""

    def run(ingest, *arguments, **options):
        with landing(**options) as transaction:
            ingest(transaction, *arguments)

    return run


@pytest.fixture
def waits(monkeypatch):
    """The seconds that retries would have slept."""
    seconds = []
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(sleep=seconds.append))
    monkeypatch.setattr("ingest.web.sleep", seconds.append)
    return seconds


@pytest.fixture
def ingest(warehouse, waits, monkeypatch):
    """Runs `distrocast ingest ...` in this process."""

    def run(*arguments):
        with monkeypatch.context() as patch:
            # --calendar sets it for the rest of the process.
            patch.setenv(CALENDAR_VARIABLE, "")
            sources_app()(list(map(str, arguments)), standalone_mode=False)

    return run


@pytest.fixture
def serve():
    with ExitStack() as servers:
        yield lambda service: servers.enter_context(Server(service))
