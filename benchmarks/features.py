"""The paper's features and candidates: dbt's compiled SQL against vectorised pandas."""

from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.measure import Race, timed
from ml.bugs import models as bug_models
from ml.developers import models as developer_models
from warehouse.connection import Connection, fetch_value, reading
from warehouse.paths import database_path

K = 5
_PLACE = ["cutoff_index", "package"]
_CANDIDATE = [*_PLACE, "developer_id"]
_COUNTS = developer_models.AUTOREGRESSIVE_FEATURES[:4]
_COLUMNS = {
    "bug_features": [*_PLACE, *bug_models.AUTOREGRESSIVE_FEATURES, *bug_models.NEIGHBOUR_FEATURES],
    "developer_candidates": [
        *_CANDIDATE,
        *developer_models.AUTOREGRESSIVE_FEATURES,
        *developer_models.network_features(K),
    ],
}
_PEOPLE = "int_package_people"
_IS_RELEASE = "cutoff_index in (select release_index from marts.dim_releases)"
_INPUTS = {
    "releases": "intermediate.int_feature_cutoffs",
    "package_releases": "intermediate.int_cutoff_packages",
    "package_bugs": "intermediate.int_cutoff_bugs",
    "dependencies": "intermediate.int_cutoff_dependencies",
    "contributions": "intermediate.int_contributions",
}


def race_features() -> list[Race]:
    """On the built warehouse. The peer starts with its inputs already in memory.

    The models hold more than the paper's features, so they are timed with and without the rest.
    """
    with reading() as connection:
        inputs = {
            name: connection.table(table).filter(_IS_RELEASE).df()
            for name, table in _INPUTS.items()
        }
        known = "from intermediate.int_identities where isfinite(as_of_date)"
        inputs["identities"] = connection.sql(known).df()
        whole_seconds, _ = timed(lambda: _whole_models(connection), 2)
        our_seconds, _ = timed(lambda: _papers_columns(connection), 2)
        peer_seconds, frames = timed(lambda: _with_pandas(**inputs), 2)
        differences = 0
        for (name, columns), frame in zip(_COLUMNS.items(), frames, strict=True):
            connection.register("theirs", frame)
            numbered = f"temp.{name} join {_INPUTS['releases']} using (release)"
            ours, theirs = (f"select {', '.join(columns)} from {t}" for t in (numbered, "theirs"))
            query = f"({ours} except all {theirs}) union all ({theirs} except all {ours})"
            differences += fetch_value(connection, f"select count(*) from ({query})")
    agreement = f"{differences:,} of {sum(map(len, frames)):,} rows differ"
    return [
        Race("The paper's features", "pandas", our_seconds, peer_seconds, agreement),
        Race("The same, in whole models", "pandas", whole_seconds, peer_seconds, "more columns"),
    ]


def _whole_models(connection: Connection) -> None:
    for name in (_PEOPLE, *_COLUMNS):
        connection.execute(f"create or replace temp table {name} as {_compiled(name)}")


def _papers_columns(connection: Connection) -> None:
    """From the peer's inputs to the peer's columns. DuckDB skips the work that they do not need."""
    for name, (_, *columns) in _COLUMNS.items():
        stored = f'"distrocast"."intermediate"."{_PEOPLE}"'
        query = _compiled(name).replace(stored, "fresh_people")
        connection.execute(f"""
            create or replace temp table {name} as
            with fresh_people as ({_compiled(_PEOPLE)})
            select release, {", ".join(columns)} from ({query})
        """)


def _compiled(name: str) -> str:
    directory = Path(f"{database_path()}.dbt", "compiled")
    return next(directory.rglob(f"*{name}.sql")).read_text(encoding="utf-8")


def _with_pandas(
    releases: pd.DataFrame, dependencies: pd.DataFrame, **inputs: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    edges = dependencies.loc[dependencies["via"] == "depends", [*_PLACE, "depends_on"]]
    neighbours = {
        "dependency": edges.set_axis([*_PLACE, "neighbour"], axis="columns"),
        "dependent": edges.set_axis(["cutoff_index", "neighbour", "package"], axis="columns"),
    }
    packages = inputs["package_releases"]
    bugs = _bug_features(packages, inputs["package_bugs"], neighbours)
    is_wanted = bugs["cutoff_index"].isin(releases.query("has_bug_features")["cutoff_index"])
    cycles = releases.query("has_cycle_features")
    links = dict(tuple(pd.concat(neighbours.values()).groupby("cutoff_index")))
    candidates = [
        _candidates(index, day, inputs["contributions"], inputs["identities"], links)
        for index, day in zip(cycles["cutoff_index"], cycles["cycle_start_date"], strict=True)
    ]
    return bugs[is_wanted & bugs["is_known_at_cutoff"]], pd.concat(candidates)


def _later(rows: pd.DataFrame, lag: int, column: str) -> pd.DataFrame:
    moved = rows[[*_PLACE, column]].assign(cutoff_index=rows["cutoff_index"] + lag)
    return moved.rename(columns={column: f"{column}_lag_{lag}"})


def _bug_features(
    packages: pd.DataFrame, bugs: pd.DataFrame, neighbours: dict[str, pd.DataFrame]
) -> pd.DataFrame:
    last = _later(bugs, 1, "bug_count")
    rows = packages[[*_PLACE, "size_bytes", "is_known_at_cutoff"]]
    for earlier in (last, _later(bugs, 2, "bug_count"), _later(packages, 1, "size_bytes")):
        rows = rows.merge(earlier, how="left")
    for role, links in neighbours.items():
        counts = links.merge(last.rename(columns={"package": "neighbour"}))
        summary = counts.groupby(_PLACE)["bug_count_lag_1"].agg(["max", "median"])
        rows = rows.merge(summary.add_prefix(f"{role}_bug_count_").reset_index(), how="left")
    return rows


def _candidates(
    index: int,
    day: object,
    contributions: pd.DataFrame,
    identities: pd.DataFrame,
    links: dict[Any, pd.DataFrame],
) -> pd.DataFrame:
    known = identities.loc[identities["as_of_date"] == day, ["signature_id", "developer_id"]]
    history = contributions[contributions["cutoff_index"] < index].merge(known)
    work = history[_CANDIDATE].drop_duplicates()
    ago = index - work["cutoff_index"]
    masks = [work.assign(own=2 ** ago.clip(upper=K + 1) * (ago <= K), near=0)]
    for lag in range(1, min(K + 1, index)):
        people = work[ago == lag].rename(columns={"package": "neighbour"})
        near = links[index - lag].merge(people)[_CANDIDATE].drop_duplicates()
        masks.append(near.assign(own=0, near=2**lag))
    rows = (
        pd.concat(masks).groupby(_CANDIDATE[1:], as_index=False, sort=False)[["own", "near"]].sum()
    )
    own, near_mask = rows["own"], rows["near"]
    flags = {f"is_own_lag_{lag}": own & 2**lag > 0 for lag in range(1, K + 1)}
    flags |= {f"is_neighbour_lag_{lag}": near_mask & 2**lag > 0 for lag in range(1, K + 1)}
    return rows.assign(
        cutoff_index=index,
        **flags,
        is_own_after_neighbour=flags["is_own_lag_1"] & (near_mask >= 4),
        is_neighbour_after_own=flags["is_neighbour_lag_1"] & (own >= 4),
        is_neighbour_again=flags["is_neighbour_lag_1"] & (near_mask >= 4),
    ).merge(history.groupby("developer_id", as_index=False)[_COUNTS].sum())
