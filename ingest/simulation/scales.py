"""The sizes a simulation comes in. `--help` imports this module, so it stays light."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Sizes:
    """Sources and edges are those of the last release; developers and bugs are all-time totals."""

    releases: int
    sources: int
    edges: int
    developers: int
    bugs: int


class Scale(StrEnum):
    SMALL = "small"
    PAPER = "paper"
    TEN_TIMES = "10x"

    @property
    def sizes(self) -> Sizes:
        return _SIZES[self]


_SIZES = {
    Scale.SMALL: Sizes(releases=12, sources=400, edges=1_900, developers=60, bugs=5_000),
    Scale.PAPER: Sizes(releases=20, sources=25_000, edges=120_000, developers=3_800, bugs=280_000),
    Scale.TEN_TIMES: Sizes(
        releases=20, sources=250_000, edges=1_200_000, developers=38_000, bugs=2_800_000
    ),
}
