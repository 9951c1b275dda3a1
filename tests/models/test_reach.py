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
    edges_query, query = (
        next(compiled.rglob(f"{name}.sql")).read_text(encoding="utf-8")
        for name in ("int_reach_edges", "int_reach")
    )

    def count(pairs, binaries_per_package=None):
        """Pairs are of packages as a table gives them or, with a number, of binaries."""
        edges = pd.DataFrame(pairs, columns=["above", "below"]).drop_duplicates()
        size, is_table = binaries_per_package or 1, not binaries_per_package
        # With no room to spill, so that listing every pair fails.
        limits = {"memory_limit": "300MB", "max_temp_directory_size": "0KB", "threads": 2}
        with duckdb.connect(config=limits) as connection:
            connection.register("given", edges)
            connection.execute(f"""
                attach ':memory:' as distrocast; use distrocast;
                create schema intermediate; use distrocast.intermediate;
                create table int_present as select date '2020-01-01' as as_of_date;
                create table int_cutoffs as
                select 1 as cutoff_index, 1 as first_cutoff_index, true as has_features, *
                from int_present;
                create table pairs as
                select 1 as snapshot_index, above::text as binary_name,
                    below::text as needed_binary,
                    (above // {size})::text as package, (below // {size})::text as depends_on
                from given;
                create table int_binary_dependencies as from pairs where not {is_table};
                create table int_cutoff_dependencies as
                select distinct 1 as cutoff_index, package, depends_on, {is_table} as is_from_table,
                    'depends' as via
                from pairs where package != depends_on;
                create table int_cutoff_packages as
                select distinct 1 as cutoff_index, snapshot_index,
                    unnest([package, depends_on]) as package
                from pairs;
                create table int_reach_edges as {edges_query}
            """)
            counts = f"select package::int, transitive_dependent_count from ({query}\n)"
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


@pytest.mark.parametrize("edge_count", [20, 70, 120, 300])
def test_reach_follows_binaries_and_not_their_siblings(reach, edge_count):
    pairs = np.random.default_rng(edge_count).integers(120, size=(edge_count, 2))
    graph = coo_array((np.ones(edge_count), pairs.T[::-1]), shape=(120, 120)).tocsr()

    def dependents(package):
        binaries = range(3 * package, 3 * package + 3)
        walks = (breadth_first_order(graph, each, return_predecessors=False) for each in binaries)
        return len({binary // 3 for walk in walks for binary in walk}) - 1

    assert reach(pairs, 3) == {package: dependents(package) for package in np.unique(pairs // 3)}


def test_large_cycles_need_no_list_of_pairs_though_the_busiest_package_is_in_none(reach):
    generator = np.random.default_rng(0)
    cycles = [start + generator.integers(8000, size=(32_000, 2)) for start in (2, 8002)]
    to_libc = np.column_stack([np.arange(2, 16_002), np.ones(16_000, int)])
    pairs = np.vstack([*cycles, to_libc, [[1, 0]]])
    counts = reach(pairs)
    assert counts[1] == 16_000
    assert all(counts[package] == walked(pairs, package) for package in range(0, 16_000, 400))
