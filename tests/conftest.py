import tarfile
from importlib.util import find_spec

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.helpers import PARSES_VARIABLE, REAL_DATA, Warehouse
from tests.ingest.standins.server import Answer, Server

# These test the models that need the extra `paper`.
collect_ignore = (
    [] if find_spec("torch") else ["ml/test_pairwise.py", "ml/test_sequence_of_sets.py"]
)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("real_data"):
            item.add_marker(pytest.mark.trial)
            reason = "the real data sets (../shared/data) are not here"
            item.add_marker(pytest.mark.skipif(not REAL_DATA.is_dir(), reason=reason))


@pytest.fixture(scope="session", autouse=True)
def dead_end():
    """A proxy that refuses everything, for every host but 127.0.0.1 and in child processes too."""
    with Server(lambda request: Answer(403)) as proxy, pytest.MonkeyPatch.context() as patch:
        for name, value in (("http", proxy.url), ("https", proxy.url), ("no", "127.0.0.1")):
            patch.setenv(f"{name}_proxy", value)
            patch.setenv(f"{name.upper()}_PROXY", value)
        yield proxy
    assert proxy.log == [], "a test asked for a host other than 127.0.0.1"


@pytest.fixture
def warehouse(tmp_path, monkeypatch):
    """A warehouse that does not exist yet. Code in this process uses it too."""
    path = tmp_path / "test.duckdb"
    monkeypatch.setenv("DISTROCAST_DB", str(path))
    return Warehouse(path)


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Fills a named directory once for all test processes. Tests must not change it."""
    base = tmp_path_factory.getbasetemp()
    base = base if worker_id == "master" else base.parent

    def make(name, fill):
        directory = base / name
        with FileLock(base / f"{name}.lock"):
            if not (base / f"{name}.done").exists():
                directory.mkdir(exist_ok=True)
                fill(directory)
                (base / f"{name}.done").touch()
        return directory

    return make


@pytest.fixture(scope="session", autouse=True)
def shared_parses(made_once):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(PARSES_VARIABLE, str(made_once("parses", lambda directory: None)))
        yield


@pytest.fixture(scope="session")
def demo(made_once):
    """The small simulated distribution, after the main job."""

    def fill(directory):
        Warehouse(directory / "test.duckdb").cli("run", "demo")

    return Warehouse(made_once("demo", fill) / "test.duckdb")


@pytest.fixture(scope="session")
def unpacked(made_once):
    """The directory of one of the real archives, by its name without .tar.xz."""

    def unpack(name):
        def fill(directory):
            with tarfile.open(REAL_DATA / f"{name}.tar.xz") as archive:
                archive.extractall(directory, filter="data")

        return made_once(name, fill)

    return unpack


@pytest.fixture(scope="session")
def jaunty(made_once, unpacked):
    """A real Ubuntu 9.04 system, after the main job. Its output is in run.txt."""
    root = unpacked("ubuntu-jaunty-root")

    def fill(directory):
        result = Warehouse(directory / "test.duckdb").cli("run", "system", "--root", root)
        (directory / "run.txt").write_text(result.stdout, encoding="utf-8")

    return Warehouse(made_once("jaunty", fill) / "test.duckdb")
