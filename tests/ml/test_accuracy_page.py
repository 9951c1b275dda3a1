"""`make accuracy`, on a simulated collection, and the figures that the README takes from it."""

import re

import numpy as np
import pandas as pd
import pytest

from benchmarks.accuracy import DATA_SETS, PAGE
from benchmarks.accuracy_page import Results, accuracy_page
from tests.helpers import PROJECT, Warehouse

FIGURE = re.compile(r"\b\d\.\d{3}\b")


def write_collection(directory):
    generator = np.random.default_rng(0)
    days = pd.date_range("2015-01-01", "2020-01-01", freq="6MS")
    packages = generator.zipf(1.3, 3000) % 60
    dates = days[0] + pd.to_timedelta(generator.integers(0, 1826, 3000), "D")
    people = (packages + generator.poisson(0.5, 3000)) % 9
    events = pd.DataFrame({"package": [f"p{number}" for number in packages]})
    tables = {
        "releases": pd.DataFrame({"release": days.strftime("%Y-%m"), "release_date": days}),
        "bugs": events.assign(bug_id=range(3000), created_at=dates),
        "uploads": events.assign(uploaded_at=dates[::-1], developer=[f"d{n}" for n in people]),
    }
    directory.mkdir(parents=True)
    for name, rows in tables.items():
        rows.to_csv(directory / f"{name}.csv", index=False)


def test_the_page_gives_the_figures_of_the_kept_warehouse_and_names_what_is_missing(tmp_path):
    write_collection(tmp_path / "data" / "void")
    kept, page = Warehouse(tmp_path / "kept" / "void.duckdb"), tmp_path / "page.md"
    result = kept.python(
        *("-m", "benchmarks.accuracy", "--data", tmp_path / "data", "--sets", "alpine,void"),
        *("--models", "default,smoothing,last,recency", "--keep", kept.path.parent),
        *("--output", page),
    )
    assert "Skipped alpine: there is no" in result.stderr
    text = page.read_text(encoding="utf-8")
    assert "Not at hand for this run: alpine." in text
    assert "| 2018-01, 2018-07, 2019-01 |" in text
    means = "select model, avg(value) from ml.metrics where metric = 'ndcg@25' group by model"
    ndcg = dict(kept.rows(means))
    ((gain, low, high),) = kept.rows("""
        select difference, low, high from ml.comparisons
        where (release, model, baseline, metric) = ('(all)', 'default', 'smoothing', 'ndcg@25')
    """)
    figures = f"{ndcg['smoothing']:.3f} | {ndcg['default']:.3f} | {gain:z.3f}"
    assert f"| bugs | NDCG@25 | void | {figures} | {low:z.3f} to {high:z.3f} |" in text
    assert re.search(rf"`last` .* {ndcg['last']:.3f} ", text)
    cases = kept.value("select count(*) from ml.bug_scores where model = 'default' and score >= 5")
    assert f"| void | {cases} | " in text


def test_with_no_data_the_page_stays(tmp_path):
    result = Warehouse(tmp_path / "none").python(
        "-m", "benchmarks.accuracy", "--data", tmp_path, "--output", tmp_path / "page", check=False
    )
    assert "holds none of the sets" in result.stderr
    assert not (tmp_path / "page").exists()


def test_the_mean_is_of_the_collections_alone():
    sets = {each.name: each for each in DATA_SETS}

    def results(name, mrr):
        means = {"developers": {"recency": {"mrr": 0.1}, "default": {"mrr": mrr}}}
        return Results(sets[name], "bugs", "", {"developers": ["r"]}, means, {}, [])

    mrrs = {"alpine": 0.2, "void": 0.6, "ubuntu-developers": 0.9}
    page = accuracy_page([results(*each) for each in mrrs.items()], [])
    assert "| developers | MRR | Mean of alpine, void | 0.100 | 0.400 | 0.300 |  |" in page


@pytest.mark.skipif(not PAGE.exists(), reason="`make accuracy` has not written its page")
def test_each_row_of_the_readmes_accuracy_table_is_on_the_page():
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    section = readme.partition("\n## Accuracy\n")[2].partition("\n## ")[0]
    rows = [FIGURE.findall(line) for line in section.splitlines() if line.startswith("|")]
    page = [" ".join(FIGURE.findall(line)) for line in PAGE.read_text("utf-8").splitlines()]
    assert any(rows)
    assert [row for row in rows if not any(" ".join(row) in line for line in page)] == []
