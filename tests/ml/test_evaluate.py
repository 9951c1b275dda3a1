"""`python -m ml.evaluate` on the simulated demo."""

import csv
import json
import shutil

import pandas as pd
import pytest
from scipy.stats import mannwhitneyu

from ml.paper.files import write_table
from ml.paper.tables import Table
from tests.helpers import Warehouse

BUG_MODELS = {"last", "smoothing", "forest_auto", "forest_depn", "default"}
DEVELOPER_MODELS = {"recency", "sequence_of_sets", "default"} | {
    f"{kind}_{policy}" for kind in ("majority", "lr", "mlp") for policy in ("auto", "depn")
}
LEARNED = "lr_auto,lr_depn,mlp_auto,mlp_depn"
# `python -m ml.evaluate`, in an interpreter that cannot find torch.
WITHOUT_TORCH = """
import runpy, sys
from importlib.machinery import PathFinder

class Finder(PathFinder):
    @classmethod
    def find_spec(cls, name, *rest):
        return None if name == "torch" else super().find_spec(name, *rest)

sys.meta_path[sys.meta_path.index(PathFinder)] = Finder
runpy.run_module("ml.evaluate", run_name="__main__")
"""


@pytest.fixture(scope="module")
def evaluated(demo, made_once):
    pytest.importorskip("torch")

    def fill(directory):
        result = demo.copy(directory).python("-m", "ml.evaluate", "--test-releases", "sim11")
        (directory / "out.txt").write_text(result.stdout, encoding="utf-8")

    return Warehouse(made_once("evaluated", fill) / demo.path.name)


def mrrs(warehouse):
    return dict(warehouse.rows("select model, value from ml.metrics where metric = 'mrr'"))


def test_every_model_is_scored_on_the_eligible_packages(evaluated):
    eligible = {
        "bug_scores": """
            select package from marts.fct_package_releases where release = 'sim11'
            intersect select package from marts.fct_bugs where release between 'sim01' and 'sim10'
        """,
        "developer_scores": """
            select package from marts.fct_package_developers where release = 'sim11'
            intersect select package from marts.fct_package_developers where release < 'sim11'
        """,
    }
    for (table, query), models in zip(
        eligible.items(), (BUG_MODELS, DEVELOPER_MODELS), strict=True
    ):
        scored = evaluated.rows(f"select model, list(distinct package) from ml.{table} group by 1")
        packages = set(evaluated.column(query))
        assert {model: set(names) for model, names in scored} == dict.fromkeys(models, packages)


def test_stored_mrr_follows_from_the_stored_ranks_and_the_marts(evaluated):
    recomputed = evaluated.rows("""
        select model, avg(best) from (
            select model, package, max(if(actual.developer is null, 0, 1 / rank)) as best
            from ml.developer_scores
            left join marts.fct_package_developers as actual using (release, package, developer)
            group by all
        ) group by model
    """)
    assert mrrs(evaluated) == pytest.approx(dict(recomputed))
    assert not evaluated.rows("""
        select model from ml.developer_scores group by model, package
        having list_sort(list(rank)) != range(1, count(distinct developer) + 1)
    """)


def test_auto_models_rank_only_the_packages_own_people(evaluated):
    strangers = evaluated.column("""
        select distinct model from ml.developer_scores as scores
        anti join marts.fct_package_developers as past
            on (past.package, past.developer) = (scores.package, scores.developer)
            and past.release < scores.release
        where model != 'default'
    """)
    assert set(strangers) == {"majority_depn", "lr_depn", "mlp_depn"}


def test_choices_are_made_on_the_release_before_and_stored_with_the_run(evaluated):
    runs = evaluated.rows("""
        select parameters, seed, fingerprint = (select fingerprint from training.build)
        from ml.runs where command = 'evaluate' and task not in ('neglect', 'orphans')
    """)
    assert [run[1:] for run in runs] == [(0, True)] * 3
    chosen = {
        model: parameters
        for text, *_ in runs
        for model, parameters in json.loads(text)["releases"]["sim11"].items()
    }
    for model in (
        "forest_auto",
        "forest_depn",
        "majority_auto",
        "majority_depn",
        "sequence_of_sets",
    ):
        assert chosen[model]["chosen_on"] == "sim10"
    majority = dict(
        evaluated.rows("select metric, value from ml.metrics where model = 'majority_auto'")
    )
    assert {"mrr[k=1]", "mrr[k=5]", "mrr[k=all]"} <= set(majority)
    assert majority["mrr"] == majority[f"mrr[k={chosen['majority_auto']['k']}]"]


def test_tables_and_figures_are_written_and_marked_as_simulated(evaluated):
    results = evaluated.path.with_suffix(".results")
    for table in ("table1", "table2", "table1_significance", "table2_significance"):
        for suffix in ("md", "json", "tex"):
            assert "simulated" in (results / f"{table}.{suffix}").read_text(encoding="utf-8")
    with (results / "table2.csv").open(encoding="utf-8") as file:
        written = {row["model"]: float(row["mrr"]) for row in csv.DictReader(file)}
    own_bound, graph_bound = written.pop("upper_bound_auto"), written.pop("upper_bound_depn")
    assert written == mrrs(evaluated)
    assert written["lr_auto"] < own_bound < graph_bound
    for figure in ("figure2", "neighbour_correlations"):
        assert (results / f"{figure}.png").read_bytes().startswith(b"\x89PNG")
    output = (evaluated.path.parent / "out.txt").read_text(encoding="utf-8")
    assert "Table 1: Ranking packages by bugs (simulated data)" in output
    assert "12 releases (the paper has 20)" in output


def test_every_model_is_compared_with_the_default_and_the_baseline_on_every_metric(evaluated):
    stored = evaluated.rows("select task, model, metric, value from ml.metrics")
    values = {row[:3]: row[3] for row in stored}
    tests = evaluated.rows("""
        select task, model, baseline, metric, difference from ml.comparisons
        where release = 'sim11' and task in ('bugs', 'developers')
    """)
    for task, model, baseline, metric, difference in tests:
        gain = values[task, model, metric] - values[task, baseline, metric]
        assert difference == pytest.approx(gain, abs=1e-9)
    for models, simple, metric in (
        (BUG_MODELS, "smoothing", "tau"),
        (DEVELOPER_MODELS, "recency", "hit@5"),
    ):
        pairs = {frozenset(test[1:3]) for test in tests if test[3] == metric}
        assert pairs >= {frozenset([a, b]) for b in ("default", simple) for a in models - {b}}


def test_the_u_test_is_of_the_papers_pairs_and_in_a_table_of_its_own(evaluated):
    rows = pd.read_csv(evaluated.path.with_suffix(".results") / "table1_mann_whitney.csv")
    scores = pd.DataFrame(
        evaluated.rows("""
            select bug_count, first(score) filter (model = 'forest_depn'),
                first(score) filter (model = 'forest_auto')
            from ml.bug_scores join marts.fct_package_releases using (release, package)
            group by package, bug_count
        """)
    ).rank()
    expected = mannwhitneyu(*((scores[n] - scores[0]).abs() for n in (1, 2))).pvalue
    assert rows.drop(columns="p_value").to_numpy().tolist() == [
        ["sim11", "forest_depn", "forest_auto", sample]
        for sample in ("rank_error@25", "rank_error")
    ]
    assert rows["p_value"].iloc[1] == pytest.approx(expected)


def test_compare_chooses_the_pairs_and_runs_the_models_that_it_names(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    warehouse.cli("evaluate", "--models", "last", "--compare", "smoothing:last")
    assert warehouse.rows("select distinct model, baseline from ml.comparisons") == [
        ("smoothing", "last")
    ]


def test_the_same_seed_gives_the_same_tables_and_keeps_the_other_task(evaluated, tmp_path):
    again = evaluated.copy(tmp_path)
    again.cli("evaluate", "--task", "developers", "--test-releases", "sim11")
    for name in ("table2.csv", "table2_significance.csv", "table2_choices.csv"):
        one, other = (each.path.with_suffix(".results") / name for each in (evaluated, again))
        assert one.read_bytes() == other.read_bytes()
    assert again.rows("from ml.metrics order by all") == evaluated.rows(
        "from ml.metrics order by all"
    )


def test_a_run_keeps_what_it_did_not_recompute(evaluated, tmp_path):
    warehouse = evaluated.copy(tmp_path)
    results = shutil.copytree(evaluated.path.with_suffix(".results"), tmp_path / "results")
    (results / "table9.json").write_text("my own", encoding="utf-8")
    # sim12's bug window is incomplete, so bugs are skipped.
    warehouse.cli(
        "evaluate", "--models", "last,recency", "--test-releases", "sim12", "--output", results
    )
    bug_metrics = "from ml.metrics where task = 'bugs' order by all"
    assert warehouse.rows(bug_metrics) == evaluated.rows(bug_metrics)
    kept = {path.stem for path in results.glob("table*.json")}
    assert {"table1", "table2", "table9"} <= kept
    assert "table2_significance" not in kept


def test_batches_reach_the_mrr_of_the_exact_loop(evaluated, tmp_path):
    exact = evaluated.copy(tmp_path)
    exact.cli("evaluate", "--models", LEARNED, "--test-releases", "sim11", "--batch-size", "1")
    batched = mrrs(evaluated)
    assert mrrs(exact) == pytest.approx(
        {name: batched[name] for name in LEARNED.split(",")}, abs=0.003
    )


def test_the_default_is_the_last_three_complete_releases_of_each_task(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    warehouse.cli("evaluate", "--models", "last,recency")
    assert warehouse.rows(
        "select model, list_sort(list(distinct release)) from ml.metrics group by 1 order by 1"
    ) == [
        ("last", ["sim09", "sim10", "sim11"]),
        ("recency", ["sim10", "sim11", "sim12"]),
    ]


@pytest.fixture(scope="module")
def without_torch(demo, made_once):
    def fill(directory):
        options = ("--task", "developers", "--test-releases", "sim11,sim12")
        result = demo.copy(directory).python("-c", WITHOUT_TORCH, *options)
        (directory / "notes.txt").write_text(result.stderr, encoding="utf-8")

    return Warehouse(made_once("without-torch", fill) / demo.path.name)


def test_without_torch_the_other_models_run_and_one_line_names_the_rest(without_torch):
    skipped = {"sequence_of_sets", *LEARNED.split(",")}
    assert set(mrrs(without_torch)) == DEVELOPER_MODELS - skipped
    notes = (without_torch.path.parent / "notes.txt").read_text(encoding="utf-8")
    (line,) = (line for line in notes.splitlines() if "torch is not installed" in line)
    assert all(text in line for text in (*skipped, "pip install '.[paper]'"))


def test_without_torch_a_model_that_needs_it_is_refused(demo):
    result = demo.python("-c", WITHOUT_TORCH, "--models", "recency,lr_auto", check=False)
    assert result.returncode == 1
    assert "Cannot run lr_auto: torch is not installed" in result.stderr
    assert "pip install '.[paper]'" in result.stderr


def test_a_table_ends_with_the_mean_of_each_model_and_upper_bound(without_torch):
    path = without_torch.path.with_suffix(".results") / "table2.json"
    rows = pd.DataFrame(json.loads(path.read_text(encoding="utf-8"))["rows"]).set_index("model")
    is_mean = rows.pop("release") == "mean"
    counts = ["packages", "handovers", "first_time"]
    expected = rows[~is_mean].drop(columns=counts).groupby("model", sort=False).mean()
    assert "upper_bound_depn" in expected.index
    pd.testing.assert_frame_equal(rows[is_mean].dropna(axis="columns", how="all"), expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--models", "forest"], "no model forest. For bugs: last,"),
        (["--test-releases", "wily"], "no release wily. Built: sim01,"),
        (["--task", "bugs", "--test-releases", "sim12"], "latest that can be scored is sim11"),
    ],
)
def test_a_wrong_request_says_what_is_possible_and_keeps_the_results(
    evaluated, tmp_path, arguments, message
):
    warehouse = evaluated.copy(tmp_path)
    assert message in warehouse.error("evaluate", *arguments)
    assert mrrs(warehouse) == mrrs(evaluated)


def test_a_releases_name_stays_text_in_every_format(tmp_path):
    name = r"=1|<b>\input{x}_%"
    write_table(tmp_path, Table("bugs", "t", "Title", [{"release": name, "mrr": 0.5}], []), {})
    texts = {path.suffix: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    assert texts[".csv"] == f"release,mrr\n'{name},0.5\n"
    assert json.loads(texts[".json"])["rows"] == [{"release": name, "mrr": 0.5}]
    assert r"| =1\|\<b\>\\input{x}\_% | 0.5000 |" in texts[".md"]
    assert r"\textbackslash{}input\{x\}\_\% & 0.5000 \\" in texts[".tex"]
