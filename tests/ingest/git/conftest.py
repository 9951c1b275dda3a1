import pytest

from tests.ingest.git.histories import History, apkbuild


@pytest.fixture
def history(tmp_path):
    return History(tmp_path / "repo")


@pytest.fixture
def aports(history):
    """One package with a new version in each of four half-years."""
    for version, day in enumerate(["2018-03-01", "2018-09-01", "2019-03-01", "2019-09-01"], 1):
        history.commit(day, f"v{version}", {"main/zlib/APKBUILD": apkbuild("zlib", version)})
    return history
