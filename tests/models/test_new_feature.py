"""Follows "Adding a feature" in docs/data-model.md, with the files and commands that it shows."""

import re
import shlex
from textwrap import dedent

import pytest

from ml.examples import cutoffs, read_batches
from ml.tasks import DEVELOPERS
from tests.helpers import PROJECT, Warehouse, copy_project, write_files
from tests.models.cutting import cut_before, leaking_tables
from warehouse.connection import reading

SECTION = (
    (PROJECT / "docs/data-model.md").read_text(encoding="utf-8").split("## Adding a feature")[1]
)
SQL, YAML, COMMANDS = map(dedent, re.findall(r"```\w+\n(.*?) *```", SECTION, re.S)[:3])
FILES = dict(zip(re.findall(r"Write `(.+?)`", SECTION), (SQL, YAML), strict=True))


@pytest.fixture(scope="module")
def extended(demo, made_once):
    def fill(directory):
        project = write_files(copy_project(directory / "project"), FILES)
        warehouse = demo.copy(directory)
        for program, *arguments in map(shlex.split, COMMANDS.splitlines()):
            if program == "dbt":
                warehouse.dbt(*arguments, project=project)
            else:
                warehouse.python(*arguments)

    return Warehouse(made_once("extended", fill) / demo.path.name)


@pytest.mark.trial
def test_it_reaches_the_learner_and_the_ablation(extended):
    assert (
        extended.value("""
        select avg((one.score != other.score)::int)
        from ml.bug_scores as one join ml.bug_scores as other using (release, package)
        where one.model = 'default' and other.model = 'without_weekends'
    """)
        > 0.9
    )


@pytest.mark.trial
def test_it_reaches_the_leakage_test(extended, tmp_path):
    day = extended.value("select release_date from marts.dim_releases where release = 'sim09'")
    cut = extended.copy(tmp_path)
    cut_before(cut, day)
    cut.build(extended.path.with_name("project"))
    assert leaking_tables(extended, cut, day) == []
    cut.rows("update features.weekend_features set weekend_share = 1", read_only=False)
    assert leaking_tables(extended, cut, day) == ["weekend_features"]


@pytest.mark.trial
def test_a_cycle_sees_it_as_it_was_when_the_cycle_started(extended, monkeypatch):
    monkeypatch.setenv("DISTROCAST_DB", str(extended.path))
    with reading() as connection:
        index = cutoffs(connection, DEVELOPERS.examples)["sim10"]
        (rows,) = read_batches(connection, DEVELOPERS, index)
    seen = rows.dropna(subset="weekend_share").set_index("package")["weekend_share"].to_dict()
    query = "select package, weekend_share from features.weekend_features where release = 'sim09'"
    assert len(seen) > 50
    assert seen.items() <= dict(extended.rows(query)).items()


@pytest.mark.parametrize(
    ("columns", "task", "message"),
    [
        ("1 as other", "bugs", "features.mine has no column mine"),
        ("'a' as mine", "bugs", "not numbers: mine"),
        ("unnest([1, 2]) as mine", "bugs", "more than one row per cutoff_index, as_of_date"),
        ("1 as mine, 1 as developer_id", "bugs", "has a row per developer_id"),
        ("1 as mine", "bug", "names the task bug. The tasks are bugs,"),
    ],
)
def test_a_slip_is_named(demo, tmp_path, columns, task, message):
    warehouse = demo.copy(tmp_path)
    warehouse.rows(
        f"""
        create table features.mine as
        select cutoff_index, release, as_of_date, {columns} from intermediate.int_cutoffs;
        insert into training.feature_catalog
        values ('{task}', 'a', 'mine', 'features', 'mine', [], 0)
        """,
        read_only=False,
    )
    error = warehouse.error("evaluate", "--task", "bugs", "--models", "default")
    assert message in " ".join(error.split())
