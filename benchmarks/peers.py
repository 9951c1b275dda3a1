"""Races the features and the training against their peers, on a built warehouse."""

from pathlib import Path

from benchmarks.rows import print_race
from warehouse.paths import using_database

# Each is imported where it is used, so that one runs without the other's libraries.


def show_features(source: str, database: Path) -> None:
    from benchmarks.features import race_features

    with using_database(database):
        for race in race_features():
            print_race(source, race)


def show_training(source: str, database: Path) -> None:
    from benchmarks.training import race_forest, race_ranker

    with using_database(database):
        for model in ("lr_auto", "mlp_depn"):
            print_race(source, race_ranker(model))
        print_race(source, race_forest())
