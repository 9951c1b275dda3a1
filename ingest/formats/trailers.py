"""Reads the line that signs a changelog entry, in the forms that people have typed."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_tz
from typing import NamedTuple

from ingest.formats.dates import MONTH_NAME, YEARS, read_times

# As in dpkg, the last pair of angle brackets holds the address.
_BRACKETED = re.compile(r" ?--(.*)<([^<>]*)>(.*)")
_BARE_ADDRESS = re.compile(r"(?<!\S)[<(]?([^\s@<>()]+@[^\s<>()]+)[>)]?")
_DATE_START = re.compile(
    r"(?<!\S)(?:(?:mon|tue|wed|th[ur]|fri|sat|sun)[a-z]*(?:,\s*|\s))?"
    rf"(?:\d\d?\s+(?:{MONTH_NAME})|(?:{MONTH_NAME})[a-z]*\s\s?\d\d?[,\s]|\d{{4}}-\d\d-)",
    re.I,
)
# Nearly every date has this form, which is far quicker to read directly.
_POLICY_DATE = re.compile(r"\w{3}, +(\d\d?) (\w{3}) ((?:19|20)\d\d) (\d\d:\d\d:[0-5]\d [-+]\d{4})")
_MONTHS = {name.title(): f"{n:02}" for n, name in enumerate(MONTH_NAME.split("|"), start=1)}
# The mail parser fails on an ISO day, and ignores PM and a zone with a colon.
_UNLIKE_MAIL = re.compile(r"-\d\d[-:]|\+\d\d?:|[Pp][Mm]|[Aa][Mm]")
_SECONDS_IN_DAY = 86_400


class Trailer(NamedTuple):
    name: str | None = None
    email: str | None = None
    date_text: str | None = None
    signed_at: datetime | None = None


def read_trailer(line: str) -> Trailer | None:
    """None if the line has neither an address nor a date, and so is only text after dashes."""
    if bracketed := _BRACKETED.match(line):
        name, email, date_text = bracketed.groups()
    elif not line.startswith(" -- "):
        return None
    elif address := _BARE_ADDRESS.search(line):
        name, email, date_text = line[3 : address.start()], address[1], line[address.end() :]
    elif date := _DATE_START.search(line):
        name, email, date_text = line[3 : date.start()], "", line[date.start() :]
    else:
        return None
    date_text = date_text.strip()
    signed_at = _utc_time(date_text)
    if signed_at is None and "@" not in email:
        return None
    return Trailer(name.strip() or None, email.strip() or None, date_text or None, signed_at)


def _utc_time(date_text: str) -> datetime | None:
    try:
        if (parts := _POLICY_DATE.fullmatch(date_text)) and (month := _MONTHS.get(parts[2])):
            day, _, year, clock = parts.groups()
            moment = datetime.fromisoformat(f"{year}-{month}-{day.zfill(2)} {clock}")
        elif _UNLIKE_MAIL.search(date_text):
            moment = read_times([date_text])[date_text]
        else:
            return _mail_time(date_text)
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None


def _mail_time(text: str) -> datetime | None:
    text = text.lstrip(" ,>").replace(",", ", ").replace("Sept ", "Sep ").replace(" DST", "")
    parts = parsedate_tz(text if ":" in text else f"{text} 00:00")
    if parts is None or parts[0] not in YEARS or abs(offset := parts[9] or 0) >= _SECONDS_IN_DAY:
        return None
    # Seconds are added, since a leap second is the 60th.
    return datetime(*parts[:5]) + timedelta(0, parts[5] - offset)
