"""Works out when each commit landed on the branch, and which commit each half-year began at."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

DAY_SECONDS = 86_400
# A clock that was never set reads 1970 or 1980.
_EARLIEST_SECONDS = int(datetime(1981, 1, 1, tzinfo=UTC).timestamp())
# So few commits, so long before or after all the others, have stray dates.
_STRAY_COUNT = 2
_STRAY_SECONDS = 5 * 365 * DAY_SECONDS


class Step(NamedTuple):
    """A commit on the line of first parents, which is where the branch itself has been."""

    # Those that it merged, parents first, and then itself.
    commit_ids: list[str]
    landed_seconds: int


def main_line(parents: Mapping[str, Sequence[str]], tip_id: str) -> list[list[str]]:
    """For each first parent, oldest first, the commits that it brought to the branch."""
    line = [tip_id]
    while parents[line[-1]]:
        line.append(parents[line[-1]][0])
    seen: set[str] = set()
    steps = []
    for head in reversed(line):
        brought, stack = [], [head]
        while stack:
            if waiting := [parent for parent in parents[stack[-1]] if parent not in seen]:
                stack.append(waiting[0])
            else:
                brought.append(stack.pop())
                seen.add(brought[-1])
        steps.append(brought)
    return steps


def in_order(times: Sequence[int | None], now: int) -> list[int]:
    """Times that never run backward, with as few changed as can be. Empty if none is credible.

    A running maximum would let one clock that is ahead drag all later commits with it.
    """
    latest = now + DAY_SECONDS
    credible = {n: t for n, t in enumerate(times) if t and _EARLIEST_SECONDS <= t <= latest}
    kept = _without_strays(_longest_ordered(credible), credible)
    if not kept:
        return []
    ordered: list[int] = []
    passed = 0
    for place, time in enumerate(times):
        passed += passed < len(kept) and kept[passed] == place
        before, after = (
            credible[kept[max(passed - 1, 0)]],
            credible[kept[min(passed, len(kept) - 1)]],
        )
        ordered.append(min(max(time or 0, before, *ordered[-1:]), after, now))
    return ordered


def _longest_ordered(times: dict[int, int]) -> list[int]:
    """The places of a longest subsequence that never falls, by patience sorting."""
    ends: list[int] = []
    end_places: list[int] = []
    previous: dict[int, int | None] = {}
    for place, time in times.items():
        length = bisect_right(ends, time)
        previous[place] = end_places[length - 1] if length else None
        ends[length : length + 1], end_places[length : length + 1] = [time], [place]
    places = end_places[-1:]
    while places and (earlier := previous[places[-1]]) is not None:
        places.append(earlier)
    return places[::-1]


def _without_strays(places: list[int], times: dict[int, int]) -> list[int]:
    for count in range(_STRAY_COUNT, 0, -1):
        if len(places) > 2 * count:
            if times[places[count]] - times[places[count - 1]] > _STRAY_SECONDS:
                places = places[count:]
            if times[places[-count]] - times[places[-count - 1]] > _STRAY_SECONDS:
                places = places[:-count]
    return places


def day_of(seconds: int) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()


def half_years(steps: list[Step], until: date) -> dict[date, str]:
    """Each 1 January and 1 July up to `until`, with the last commit that landed before it."""
    first = day_of(steps[0].landed_seconds)
    days = [date(y, m, 1) for y in range(first.year, until.year + 1) for m in (1, 7)]
    found = {}
    for day in days:
        if first < day <= until:
            count = bisect_left(steps, day, key=lambda step: day_of(step.landed_seconds))
            found[day] = steps[count - 1].commit_ids[-1]
    return found
