"""Reads the line that signs a changelog entry, in the forms that people have typed."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_tz

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.formats.dates import MONTH_NAME, YEARS, read_times
from ingest.formats.lines import as_flags

# As in dpkg, the last pair of angle brackets holds the address.
_BRACKETED = re.compile(r" ?--(.*)<([^<>]*)>(.*)")
_BARE_ADDRESS = re.compile(r"(?<!\S)[<(]?([^\s@<>()]+@[^\s<>()]+)[>)]?")
_DATE_START = re.compile(
    r"(?<!\S)(?:(?:mon|tue|wed|th[ur]|fri|sat|sun)[a-z]*(?:,\s*|\s))?"
    rf"(?:\d\d?\s+(?:{MONTH_NAME})|(?:{MONTH_NAME})[a-z]*\s\s?\d\d?[,\s]|\d{{4}}-\d\d-)",
    re.I,
)
# Nearly every trailer has the form that policy asks for, which is far quicker to read as a column.
_POLICY_TRAILER = r"^ --(?P<name>[^<>]*)<(?P<email>[^<>]*)> *(?P<date>\w.*)"
_POLICY_DATE = r"^\w{3}, +\d\d? \w{3} (19|20)\d\d \d\d:\d\d:[0-5]\d [-+][01]\d[0-5]\d$"
# strptime would move such a day into the next month.
_DOUBTFUL_DAY = r"(?i)(29|30|31) feb|31 (apr|jun|sep|nov)"
# The mail parser fails on an ISO day, and ignores PM and a zone with a colon.
_UNLIKE_MAIL = re.compile(r"-\d\d[-:]|\+\d\d?:|[Pp][Mm]|[Aa][Mm]")
_SECONDS_IN_DAY = 86_400
_TRAILER = pa.struct(
    [
        *((name, pa.large_string()) for name in ("signer_name", "signer_email", "date_text")),
        ("uploaded_at", pa.timestamp("us")),
    ]
)


def read_trailers(lines: pa.Array) -> pa.StructArray:
    """Each line's signer and time, or null if it is no trailer."""
    name, email, date = pc.extract_regex(lines, _POLICY_TRAILER).flatten()
    times = pc.strptime(
        pc.utf8_slice_codeunits(date, 5), " %d %b %Y %H:%M:%S %z", "us", error_is_null=True
    )
    is_odd = ~as_flags(pc.match_substring_regex(date, _POLICY_DATE))
    is_odd |= as_flags(pc.match_substring_regex(date, _DOUBTFUL_DAY)) | as_flags(times.is_null())
    signer = (pc.utf8_trim_whitespace(part) for part in (name, email))
    columns = [pc.if_else(pc.equal(part, ""), None, part) for part in signer]
    usual = pa.StructArray.from_arrays(
        [*columns, date, times.cast(pa.timestamp("us"))], type=_TRAILER
    )
    odd = pa.array(map(_read_trailer, lines.filter(is_odd).to_pylist()), _TRAILER)
    rows = np.where(is_odd, len(lines) + np.cumsum(is_odd) - 1, np.arange(len(lines)))
    return pa.concat_arrays([usual, odd]).take(rows)


def _read_trailer(line: str) -> tuple[str | None, str | None, str | None, datetime | None] | None:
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
    return name.strip() or None, email.strip() or None, date_text or None, signed_at


def _utc_time(date_text: str) -> datetime | None:
    try:
        if not _UNLIKE_MAIL.search(date_text):
            return _mail_time(date_text)
        moment = read_times([date_text])[date_text]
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
