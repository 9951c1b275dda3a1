"""Reads a Debian changelog. It finds the entries that dpkg finds, and forgives more trailers."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ingest.formats.trailers import Trailer, read_trailer

# Only these lines give a changelog its structure; everything between them is an entry's body.
_STRUCTURAL_LINE = re.compile(r"\n(\S[^\n]*| --[^\n]*)")
_HEADER = re.compile(r"(\w[-+0-9a-z.]*) \(([^() \t]+)\)((?:[ \t]+[-+0-9a-z.]+)+);(.*)", re.I)
_URGENCY = re.compile(r"(?:^|,)\s*urgency=\s*([^\s,]+)", re.I)
_COMMENT = re.compile(r"#(?: |$)|/\*.*\*/|\$\w+:.*\$")
_TRIM_COMMENT = re.compile(r"Older entries have been removed|apt(?:-get)? changelog", re.I)
# dpkg's markers. The atomic groups keep a near miss from being tried again at every position.
_END_OF_ENTRIES = re.compile(
    r"""
    (?:;;\s*)?Local\ variables: | vim:
    | Old\ Changelog:\s*$
    | Changes\ from\ version\ (?>.*?\ to\ ).*:
    | Changes\ for\ [\w.+-][\w.+]*-[\w.+-]+:?$
    | (?>\w+\s+\w+\s+\d{1,2}(?:\ \d+:\d+:\d+\s[\w\s]*?|,?\s*)\d{4}\s)(?>.*?\s[<(]).*[)>]  # GNU
    | \w[-+0-9a-z.]*\ \([^()\ \t]+\)  # a header with no distribution
    | (?:[\w.+-][\w.+]*-|[\w.+-]+\ )\S+\ Debian\ \S+
    | (?:\d+:)?\w[\w.+~-]*:?$  # a lone word
    """,
    re.I | re.X | re.A,
)
_CO_AUTHOR = re.compile(r"\n[ \t]+\[ ([^]\n]+) \][ \t]*(?=\n)")
# Both run on lower-cased text, because a literal prefix is several times faster to find.
_LAUNCHPAD_REFERENCE = re.compile(r"lp:\s+#\d+(?:,\s*#\d+)*", re.A)
_DEBIAN_REFERENCE = re.compile(r"closes:\s*(?:bug)?#?\s?\d+(?:,\s*(?:bug)?#?\s?\d+)*", re.A)
_NUMBER = re.compile(r"\d+")
# No real header or trailer comes close, and the patterns above stay quick below it.
MAX_STRUCTURAL_LINE_LENGTH = 1000


class Entry(NamedTuple):
    """In the column order of raw.changelog_entries."""

    header_package: str
    version: str
    distributions: str
    urgency: str | None
    signer_name: str | None
    signer_email: str | None
    date_text: str | None
    uploaded_at: datetime | None
    co_authors: list[str]
    launchpad_bug_ids: list[str]
    debian_bug_ids: list[str]


class Problem(NamedTuple):
    line_number: int
    reason: str
    text: str


@dataclass
class Changelog:
    # By the line number of the header, newest first.
    entries: dict[int, Entry] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    is_trimmed: bool = False


def read_changelog(text: str) -> Changelog:
    text = "\n" + text
    changelog = Changelog()
    header: re.Match[str] | None = None
    header_line = body_start = line_number = counted_to = 0

    def close_entry(body_end: int, trailer: Trailer | None) -> None:
        nonlocal header
        if header:
            changelog.entries[header_line] = _entry(header, text[body_start:body_end], trailer)
        header = None

    end = len(text)
    for match in _STRUCTURAL_LINE.finditer(text):
        start = match.start(1)
        line_number += text.count("\n", counted_to, start)
        counted_to = start
        line = match[1][:MAX_STRUCTURAL_LINE_LENGTH].rstrip()
        if line.startswith(" --") and (trailer := read_trailer(line)):
            if not header:
                changelog.problems.append(Problem(line_number, "trailer_without_header", line))
            close_entry(start, trailer)
        elif next_header := _HEADER.match(line):
            close_entry(start, None)
            header, header_line, body_start = next_header, line_number, match.end()
        elif _COMMENT.match(line):
            changelog.is_trimmed |= bool(_TRIM_COMMENT.search(line))
        elif _END_OF_ENTRIES.match(line):
            changelog.problems.append(Problem(line_number, "old_format_tail", line))
            # Where entries follow the marker, the time before it is unknown, not quiet.
            changelog.is_trimmed |= any(map(_HEADER.match, _STRUCTURAL_LINE.findall(text, start)))
            end = start
            break
        elif not header:
            changelog.problems.append(Problem(line_number, "unreadable_line", line))
    close_entry(end, None)
    return changelog


def _entry(header: re.Match[str], body: str, trailer: Trailer | None) -> Entry:
    package, version, distributions, options = header.groups()
    urgency = _URGENCY.search(options)
    if trailer is None:
        # A trailer that is indented wrongly is part of the body.
        last_line = body.rstrip().rpartition("\n")[2].strip()[:MAX_STRUCTURAL_LINE_LENGTH]
        trailer = read_trailer(last_line) or Trailer()
    lowered = body.lower()
    return Entry(
        package,
        version,
        distributions.strip(),
        urgency[1].lower() if urgency else None,
        *trailer,
        list(dict.fromkeys(map(str.strip, _CO_AUTHOR.findall(body)))),
        _bug_ids(_LAUNCHPAD_REFERENCE, lowered),
        _bug_ids(_DEBIAN_REFERENCE, lowered),
    )


def _bug_ids(reference: re.Pattern[str], body: str) -> list[str]:
    references = reference.findall(body)
    return list(dict.fromkeys(_NUMBER.findall(" ".join(references)))) if references else []
