"""The release calendar. Cycle `n` leads up to release `n`; the last cycle is still open."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

DAY = 86_400
LAST_RELEASE = date(2024, 10, 10)
# Both sides of six months, so that bug windows end in both of the ways they can.
CYCLE_DAYS = (175, 189, 182, 196, 168, 189, 175)
OPEN_CYCLE_DAYS = 61


@dataclass(frozen=True)
class Timeline:
    boundaries: list[date]  # The start of the first cycle, then the end of each.

    @property
    def releases(self) -> int:
        return len(self.boundaries) - 2

    @property
    def complete_until(self) -> date:
        return self.boundaries[-1]

    def release_time(self, release: int) -> datetime:
        return _midnight(self.boundaries[release + 1])

    def span(self, cycle: int) -> tuple[int, int]:
        """A cycle's start and exclusive end, in Unix seconds."""
        start, end = self.boundaries[cycle : cycle + 2]
        return int(_midnight(start).timestamp()), int(_midnight(end).timestamp())

    def half_years(self, cycle: int) -> float:
        start, end = self.span(cycle)
        return (end - start) / (182.5 * DAY)


def make_timeline(releases: int) -> Timeline:
    boundaries = [LAST_RELEASE + timedelta(OPEN_CYCLE_DAYS), LAST_RELEASE]
    for cycles_back in range(releases):
        boundaries.append(boundaries[-1] - timedelta(CYCLE_DAYS[cycles_back % len(CYCLE_DAYS)]))
    return Timeline(boundaries[::-1])


def release_name(release: int) -> str:
    return f"sim{release + 1:02d}"


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)
