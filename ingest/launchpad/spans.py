"""Stretches of time, and what is left between them."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from typing import NamedTuple

DAY = timedelta(days=1)


class Span(NamedTuple):
    since: datetime
    # Exclusive.
    until: datetime

    @property
    def length(self) -> timedelta:
        return self.until - self.since

    def whole_days(self) -> "Span":
        return Span(midnight(self.since - timedelta.resolution) + DAY, midnight(self.until))


def midnight(moment: datetime) -> datetime:
    return datetime.combine(moment, time.min)


def merged(spans: Iterable[Span]) -> list[Span]:
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.since <= result[-1].until:
            result[-1] = Span(result[-1].since, max(result[-1].until, span.until))
        else:
            result.append(span)
    return result


def gaps(wanted: Span, spans: Iterable[Span]) -> list[Span]:
    held = merged(spans)
    starts = [wanted.since, *(max(span.until, wanted.since) for span in held)]
    ends = [*(min(span.since, wanted.until) for span in held), wanted.until]
    return [Span(start, end) for start, end in zip(starts, ends, strict=True) if start < end]
