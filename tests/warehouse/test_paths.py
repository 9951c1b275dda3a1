"""Which warehouse the code is at work on."""

from pathlib import Path

from warehouse.paths import database_path, using_database
from warehouse.threads import map_ahead


def test_a_choice_reaches_worker_threads_survives_a_chdir_and_ends_with_its_block(
    warehouse, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with using_database(Path("chosen.duckdb")):
        monkeypatch.chdir(tmp_path.parent)
        seen = {path for _, path in map_ahead(lambda _: database_path(), range(4))}
    assert seen == {tmp_path / "chosen.duckdb"}
    assert database_path() == warehouse.path
