"""`evaluate` overwrites only its own files."""

import json

import pytest

from ml.paper.files import remove_tables
from ml.paper.folder import refuse_foreign_files, writing_results
from tests.helpers import write_files
from warehouse.errors import UserError

RUN = json.dumps({"task": "bugs", "fingerprint": "f"})
OURS = {"table1.json": RUN, "table1.csv": "model\n", "figure2.png": "Matplotlib"}


@pytest.mark.parametrize("name", ["table1.csv", "figure2.png"])
def test_a_file_of_the_users_stops_the_run_before_its_work(demo, tmp_path, name):
    warehouse = demo.copy(tmp_path)
    results = write_files(tmp_path / "results", {name: "Matplotlib", "table1_notes.md": ""})
    assert f"holds {name}, which" in warehouse.error("evaluate", "--output", results)
    assert (results / name).read_text() == "Matplotlib"
    assert warehouse.rows("from ml.metrics") == []


def test_a_result_is_ours_until_it_is_edited(tmp_path):
    for text in ("first", "second"):
        with writing_results(tmp_path):
            write_files(tmp_path, OURS | {"table1.csv": text})
    write_files(tmp_path, {"table1.csv": "edited"})
    with pytest.raises(UserError, match=r"holds table1\.csv, which"):
        refuse_foreign_files(tmp_path)


def test_the_results_of_version_0_2_are_ours(tmp_path):
    write_files(tmp_path, OURS | {"table2.csv": "mine", "figure2.pdf": "mine"})
    with pytest.raises(UserError, match=r"holds table2\.csv, figure2\.pdf, which"):
        refuse_foreign_files(tmp_path)


def test_a_renamed_copy_is_not_removed(tmp_path):
    write_files(tmp_path, OURS | {"table1_may.json": RUN})
    remove_tables(tmp_path, {"bugs"}, "f")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["figure2.png", "table1_may.json"]
