import pytest

from ingest.landing import landing


@pytest.fixture
def land(warehouse):
    """Runs one source's ingest function in a transaction, as its command does."""

    def run(ingest, *arguments, fresh=False):
        with landing(fresh=fresh) as transaction:
            ingest(transaction, *arguments)

    return run
