"""Races each step against its peer, on the warehouse of paper size."""

import warnings
from pathlib import Path

from benchmarks.features import race_features
from benchmarks.readers import race_changelogs, race_index
from benchmarks.training import race_forest, race_ranker
from warehouse.terminal import print_rows


def race_peers(directory: Path, index: Path | None, docs: Path) -> None:
    simulated_index = max(directory.glob("archive/dists/*/universe/*/Packages.gz"))
    changelogs = {path.resolve() for path in docs.glob("*/changelog.Debian.gz") if path.exists()}
    # python-debian warns of each odd line.
    with warnings.catch_warnings(action="ignore"):
        races = [
            race_index(index or simulated_index),
            race_changelogs(sorted(changelogs or directory.glob("changelogs/**/changelog"))),
            *race_features(),
            race_ranker("lr_auto"),
            race_ranker("mlp_depn"),
            race_forest(),
        ]
    rows = [(*race[:4], race.peer_seconds / race.our_seconds, race.agreement) for race in races]
    print_rows(["step", "peer", "ours, s", "peer, s", "ratio", "results"], rows, title="Peers")
