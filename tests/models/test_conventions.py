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
def manifest(rebuilt):
    path = rebuilt.path.with_name(f"{rebuilt.path.name}.dbt") / "manifest.json"
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def nodes(manifest):
    return manifest["nodes"]


@pytest.fixture(scope="module")
def models(nodes):
    return [node for node in nodes.values() if node["resource_type"] == "model"]


def test_plain_dbt_build_passes_with_its_unit_tests(rebuilt):
    output = (rebuilt.path.parent / "build.txt").read_text(encoding="utf-8")
    assert re.search(r"Finished running .* \d+ unit tests", output)
    assert "WARN=0 ERROR=0 SKIP=0" in output
    assert "WARNING" not in output


def test_models_use_dbts_own_materializations_unless_they_ask_for_batches(models):
    for model in models:
        wanted = {"batched_table"} if "in_batch(" in model["raw_code"] else {"table", "view"}
        assert model["config"]["materialized"] in wanted, model["name"]


def test_marts_have_contracts_and_each_report_a_declared_reader(manifest, models):
    assert all(model["contract"]["enforced"] for model in models if model["schema"] == "marts")
    assert all(source["description"] for source in manifest["sources"].values())
    children = manifest["child_map"]
    unread = [
        model["name"]
        for model in models
        if model["schema"] != "staging"
        and not any(
            child.startswith(("model.", "exposure.")) for child in children[model["unique_id"]]
        )
    ]
    assert unread == []


def test_freshness_warns_of_an_old_load(rebuilt, tmp_path):
    warehouse = rebuilt.copy(tmp_path)
    warehouse.rows("update raw.loads set loaded_at = loaded_at - interval 8 day", read_only=False)
    output = warehouse.dbt("source", "freshness").stdout
    assert "WARN freshness of raw.bugs" in output and "ERROR" not in output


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


def layer(node):
    """The folder under models/. The inputs of features and reports are in theirs."""
    return "seeds" if node["resource_type"] == "seed" else node["fqn"][1]


def test_layers_run_one_way_and_only_staging_reads_raw(nodes, models):
    for model in models:
        for parent in model["depends_on"]["nodes"]:
            if parent.startswith("source.distrocast.ml."):
                assert layer(model) == "reports"
            elif parent.startswith("source.") or layer(model) == "staging":
                assert (layer(model), parent.split(".")[0]) == ("staging", "source")
            else:
                assert LAYERS.index(layer(nodes[parent])) <= LAYERS.index(layer(model)), parent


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
