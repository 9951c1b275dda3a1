"""Reads a column of dates as people spell them, and refuses to guess the order of day and month."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from dateutil import parser

_CLOCK = re.compile(
    r"(?:(?<=\d)T|\b)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([AP])\.?M\.?)?"
    r"\s*(?:Z|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?(?:\s*\(?(?:UTC|GMT|[A-Z]{2,4}T\b)\)?)?)?",
    re.I,
)
# git's default form has the year between the time and its zone: Thu Apr 7 15:13:13 2005 -0700.
_YEAR_BEFORE_ZONE = re.compile(r"(\d\d?:\d\d(?::\d\d)?) +(\d{4}) +([+-]\d\d:?\d\d|Z|UTC|GMT)$")
# Seconds since 1970, as git's raw and unix forms give them. With no zone, only those from 1989 to
# 2065 count, and none that could be a date and an hour such as 2015042314.
_SECONDS = re.compile(
    r"@?(\d{9,10}) ([+-]\d{4})"
    r"|@?(?!(?:19|20)\d\d(?:0\d|1[0-2])[0-3]\d[0-2]\d)([6-9]\d{8}|[12]\d{9})"
)
_THREE_NUMBERS = re.compile(r"(\d{1,4})([-/. ]) ?(\d{1,2})\2 ?(\d{1,4})\.?")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ])")
MONTH_NAME = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_ZONE_NAME = re.compile(r":\d\d(?: ?[AP]M)? (?!GMT)[A-Z]{2,4}T\b")
# Outside these, a year is a typing mistake or a placeholder such as 0001 or 9999.
YEARS = range(1900, 3000)
# dateutil is slow on long text.
_MAX_LENGTH = 100
_ORDERS = ("dmy", "mdy", "ymd")
# As in POSIX: 69 is 1969 and 68 is 2068.
_CENTURY_PIVOT = 69


class DateError(ValueError):
    def __init__(self, text: str, cause: str) -> None:
        super().__init__(cause)
        self.text = text


def read_times(texts: Iterable[str]) -> dict[str, datetime]:
    """Each distinct text's time. One order of day, month and year must fit the whole column."""
    times: dict[str, datetime] = {}
    undecided: dict[str, dict[str, datetime]] = {}
    orders = set(_ORDERS)
    for text in texts:
        readings = _readings(text)
        if isinstance(readings, datetime):
            times[text] = readings
            continue
        if not readings and _ZONE_NAME.search(text):
            raise DateError(text, "names a time zone, which is ambiguous; write it like -05:00")
        if not readings:
            raise DateError(text, "is not a date; write it like 2015-04-23 or 2015-04-23 14:30:00")
        orders &= readings.keys()
        if not orders:
            raise DateError(text, "orders day and month unlike the rows above; write YYYY-MM-DD")
        undecided[text] = readings
    for text, readings in undecided.items():
        possible = sorted({readings[order] for order in orders})
        if len(possible) > 1:
            choices = " or ".join(str(moment.date()) for moment in possible)
            raise DateError(text, f"is ambiguous: it could be {choices}; write YYYY-MM-DD")
        times[text] = possible[0]
    for text, moment in times.items():
        if moment.year not in YEARS:
            raise DateError(text, f"is not in the years {YEARS[0]} to {YEARS[-1]}")
    return times


def is_date(text: str) -> bool:
    return bool(_readings(text))


def _readings(text: str) -> datetime | dict[str, datetime]:
    """The time if the text is clear by itself, else what it means in each order that fits."""
    try:
        return _parse(text) if len(text) <= _MAX_LENGTH else {}
    except (ValueError, ArithmeticError):
        return {}


def _parse(text: str) -> datetime | dict[str, datetime]:
    if _ISO_DAY.match(text):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    if seconds := _SECONDS.fullmatch(text):
        zone = datetime.strptime(seconds[2], "%z").tzinfo if seconds[2] else UTC
        return datetime.fromtimestamp(int(seconds[1] or seconds[3]), zone)
    text = _YEAR_BEFORE_ZONE.sub(r"\2 \1 \3", text)
    clock = _CLOCK.search(text)
    moment = _time_of_day(clock) if clock else time()
    days = _days(_CLOCK.sub(" ", text, count=1).strip(" ,"))
    if isinstance(days, date):
        return datetime.combine(days, moment)
    return {order: datetime.combine(day, moment) for order, day in days.items()}


def _time_of_day(clock: re.Match[str]) -> time:
    hour, minute, second, fraction, half, sign, zone_hours, zone_minutes = clock.groups("")
    if half.upper() == "A" and int(hour) > 12:
        raise ValueError("not a morning hour")
    hours = int(hour) % 12 + 12 * (half.upper() == "P") if half else int(hour)
    offset = timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
    zone = timezone(-offset if sign == "-" else offset) if sign else None
    return time(hours, int(minute), int(second or 0), int(fraction[:6].ljust(6, "0")), zone)


@lru_cache(maxsize=2**16)
def _days(text: str) -> date | dict[str, date]:
    if numbers := _THREE_NUMBERS.fullmatch(text):
        first, separator, second, third = numbers.groups()
        if len(first) == 4:
            return date(int(first), int(second), int(third))
        # Nobody who writes dots puts the month first.
        orders = ("dmy",) if separator == "." else _ORDERS
        days = {
            order: _day(**dict(zip(order, (first, second, third), strict=True))) for order in orders
        }
        return {order: day for order, day in days.items() if day}
    if len(text) == len("YYYYMMDD") and text.isdigit():
        return date.fromisoformat(text)
    # dateutil fills in a missing part from its default, so two defaults must agree.
    if re.search(MONTH_NAME, text, re.I):
        one, other = (
            parser.parse(text, default=datetime(2000 + n, n, n), ignoretz=True) for n in (1, 3)
        )
        if one == other and one.time() == time():
            return one.date()
    return {}


def _day(d: str, m: str, y: str) -> date | None:
    if len(y) not in (2, 4):
        return None
    year = int(y) if len(y) == 4 else int(y) + (1900 if int(y) >= _CENTURY_PIVOT else 2000)
    try:
        return date(year, int(m), int(d))
    except ValueError:
        return None
