"""The rules that every dbt model keeps."""

import json
import re

import pytest

LAYERS = ["seeds", "staging", "intermediate", "marts", "features", "training", "reports"]


@pytest.fixture(scope="module")
def rebuilt(demo, made_once):
    """Plain `dbt build` in the project's root, which runs the unit tests too."""

    def fill(directory):
        result = demo.copy(directory).dbt("build")
        (directory / "build.txt").write_text(result.stdout, encoding="utf-8")

    return type(demo)(made_once("rebuilt", fill) / demo.path.name)


@pytest.fixture(scope="module")
def nodes(rebuilt):
    manifest = rebuilt.path.with_name(f"{rebuilt.path.name}.dbt") / "manifest.json"
    return json.loads(manifest.read_text(encoding="utf-8"))["nodes"]


@pytest.fixture(scope="module")
def models(nodes):
    return [node for node in nodes.values() if node["resource_type"] == "model"]


def test_plain_dbt_build_passes_with_its_unit_tests(rebuilt):
    output = (rebuilt.path.parent / "build.txt").read_text(encoding="utf-8")
    assert re.search(r"Finished running .* \d+ unit tests", output)
    assert "WARN=0 ERROR=0 SKIP=0" in output
    assert "WARNING" not in output


def test_a_second_build_keeps_every_table(rebuilt):
    output = (rebuilt.path.parent / "build.txt").read_text(encoding="utf-8")
    tables = re.findall(r"OK created sql cached_table model (\S+) .*\[\S*?([A-Z]+)", output)
    assert len(tables) > 60
    assert [name for name, status in tables if status != "UNCHANGED"] == []


def test_building_the_same_data_again_keeps_the_forecast_current(demo, rebuilt):
    assert rebuilt.cli("bugs").stdout == demo.cli("bugs").stdout


def test_each_model_states_its_grain_and_tests_it(nodes, models):
    tested = {
        node["attached_node"]
        for node in nodes.values()
        if node.get("test_metadata", {}).get("name") == "grain"
    }
    assert [m["name"] for m in models if not m["description"].startswith("One row")] == []
    assert [m["name"] for m in models if m["unique_id"] not in tested] == []


def test_layers_run_one_way_and_only_staging_reads_raw(nodes, models):
    for model in models:
        for parent in model["depends_on"]["nodes"]:
            if parent.startswith("source.distrocast.ml."):
                assert model["schema"] == "reports"
            elif parent.startswith("source.") or model["schema"] == "staging":
                assert (model["schema"], parent.split(".")[0]) == ("staging", "source")
            else:
                assert LAYERS.index(nodes[parent]["schema"]) <= LAYERS.index(model["schema"]), (
                    parent
                )


def test_published_tables_and_columns_are_described_in_the_database(demo):
    published = (
        "schema_name in ('marts', 'features', 'reports', 'ml') and coalesce(comment, '') = ''"
    )
    assert demo.rows(f"select table_name from duckdb_tables() where {published}") == []
    columns = demo.column(f"select column_name from duckdb_columns() where {published}")
    # K decides how many of these there are, so their table's description covers them.
    assert [name for name in columns if not re.fullmatch(r"is_\w+_lag_\d+", name)] == []


def test_figure_1_lists_a_package_its_dependencies_and_their_developers(rebuilt, tmp_path):
    warehouse = rebuilt.copy(tmp_path)
    package = warehouse.value("""
        select mode(package) from marts.fct_dependencies
        join marts.fct_package_developers using (release, package) where release = 'sim12'
    """)
    shown = warehouse.dbt(
        *("show", "--quiet", "--select", "package_neighbourhood", "--limit", "-1"),
        *("--output", "json", "--vars", json.dumps({"package": package})),
    )
    edges = {(row["package"], row["target"]) for row in json.loads(shown.stdout)["show"]}
    dependencies = warehouse.column(
        """
        select depends_on from marts.fct_dependencies
        where release = 'sim12' and package = ? and via = 'depends'
        """,
        package,
    )
    people = warehouse.rows(
        """
        select package, developer from marts.fct_package_developers
        where release = 'sim12' and package in ?
        """,
        [package, *dependencies],
    )
    assert edges == {(package, other) for other in dependencies} | set(people)
