"""Transitive dependents, on graphs of any shape."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import breadth_first_order


@pytest.fixture(scope="module")
def reach(demo):
    compiled = demo.path.with_name(f"{demo.path.name}.dbt") / "compiled"
    query = next(compiled.rglob("int_reach.sql")).read_text(encoding="utf-8")

    def count(pairs):
        edges = pd.DataFrame(pairs, columns=["package", "depends_on"]).drop_duplicates()
        # With no room to spill, so that listing every pair fails.
        limits = {"memory_limit": "300MB", "max_temp_directory_size": "0KB", "threads": 2}
        with duckdb.connect(config=limits) as connection:
            connection.register("given", edges)
            connection.execute("""
                attach ':memory:' as distrocast; create schema distrocast.intermediate;
                create table distrocast.intermediate.int_dependencies as
                select 1 as release_index, * from given where package != depends_on
            """)
            counts = f"select package, transitive_dependent_count from ({query}\n)"
            return dict(connection.execute(counts).fetchall())

    return count


def walked(pairs, package):
    above, below = pairs.T
    graph = coo_array((np.ones(len(pairs)), (below, above)), shape=(pairs.max() + 1,) * 2)
    return len(breadth_first_order(graph.tocsr(), package, return_predecessors=False)) - 1


@pytest.mark.parametrize("edge_count", [1, 30, 60, 90, 200])
@pytest.mark.parametrize("has_cycles", [False, True])
def test_the_counts_are_those_of_a_walk(reach, edge_count, has_cycles):
    pairs = np.random.default_rng(edge_count).integers(60, size=(edge_count, 2))
    pairs = pairs if has_cycles else np.sort(pairs)
    linked = np.unique(pairs[pairs[:, 0] != pairs[:, 1]])
    assert reach(pairs) == {package: walked(pairs, package) for package in linked}


def test_large_cycles_need_no_list_of_pairs_though_the_busiest_package_is_in_none(reach):
    generator = np.random.default_rng(0)
    cycles = [start + generator.integers(8000, size=(32_000, 2)) for start in (2, 8002)]
    to_libc = np.column_stack([np.arange(2, 16_002), np.ones(16_000, int)])
    pairs = np.vstack([*cycles, to_libc, [[1, 0]]])
    counts = reach(pairs)
    assert counts[1] == 16_000
    assert all(counts[package] == walked(pairs, package) for package in range(0, 16_000, 400))
