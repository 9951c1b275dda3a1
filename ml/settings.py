"""What a run can be told, and what it must know of the build."""

from dataclasses import dataclass
from typing import Any

from warehouse.connection import Connection


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    # Instances per step of Algorithm 1. None chooses by their number.
    batch_size: int | None = None
    # Whether to run the default model without each family of features too.
    ablation: bool = False
    # How many of the days that lead up to the present to backtest from, in place of releases.
    test_days: int | None = None
    is_paper: bool = False
    # The paper's K.
    developer_history_releases: int = 5

    @classmethod
    def of_build(cls, connection: Connection, **options: Any) -> "Settings":
        query = "select is_paper, developer_history_releases from training.build"
        ((is_paper, k),) = connection.execute(query).fetchall()
        return cls(is_paper=is_paper, developer_history_releases=k, **options)
