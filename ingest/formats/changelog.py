"""Reads Debian changelogs. It finds the entries that dpkg finds, and forgives more trailers.

Many files are read at once, as columns. Python looks only at the unusual lines.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.files import as_utf8
from ingest.formats.lines import Flags, Positions, as_flags, line_starts, slices
from ingest.formats.trailers import read_trailers

_HEADER = (
    r"^(?P<package>\w[-+0-9A-Za-z.]*) \((?P<version>[^() \t]+)\)"
    r"(?P<distributions>[ \t][-+0-9A-Za-z. \t]*[-+0-9A-Za-z.]);(?P<options>.*)"
)
_URGENCY = r"(?:^|,)[\s\pZ]*urgency=[\s\pZ]*(?P<urgency>[^\s\pZ,]+)"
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
_CO_AUTHOR = re.compile(rb"\n[ \t]++\[ ([^]\n]+) \][ \t]*(?=\n)")
# Both run on lower-cased text, because a literal prefix is several times faster to find.
_LAUNCHPAD_REFERENCE = re.compile(rb"lp:\s+#\d+(?:,\s*#\d+)*")
_DEBIAN_REFERENCE = re.compile(rb"closes:\s*(?:bug)?#?\s?\d+(?:,\s*(?:bug)?#?\s?\d+)*")
# Also as patches are named: 05_cve_2008_4311.patch, or CVE-2009-0581_0723.patch for two ids.
_CVE_TAIL = rb"((?:19|20)\d\d)[-_](\d{4,7}(?:[-_/]\d{4,7})*)(?!\d)"
# An id that was not yet confirmed began with CAN until 2005, and kept its number.
_CVE_REFERENCES = [re.compile(rb"cve[-_ ]" + _CVE_TAIL), re.compile(rb"can-" + _CVE_TAIL)]
_NUMBER = re.compile(rb"\d+")
# No real header or trailer comes close, and the patterns above stay quick below it.
MAX_STRUCTURAL_LINE_LENGTH = 1000


class Problem(NamedTuple):
    file: int
    line_number: int
    reason: str
    text: str


class Changelogs(NamedTuple):
    """A `file` is a position among those that were read."""

    # `file`, and the columns of raw.changelog_entries that the text decides. Newest first.
    entries: pa.Table
    problems: list[Problem]
    is_trimmed: list[bool]


class _Outline:
    """The lines that give changelogs their structure. All between them is an entry's body."""

    def __init__(self, contents: Sequence[bytes]) -> None:
        texts = list(map(as_utf8, contents))
        # The last line feeds give every line three characters to look at.
        self.data = b"\n".join([*texts, b"\n\n"])
        self.file_ends = np.cumsum([len(text) + 1 for text in texts]) - 1
        starts = line_starts(self.data)[:-2]
        characters = np.frombuffer(self.data, np.uint8)
        first, second, third = (characters[starts[:-1] + n] for n in range(3))
        is_dashed = (first == ord(" ")) & (second == ord("-")) & (third == ord("-"))
        kept = np.flatnonzero(~np.isin(first, list(b" \t\n\r\f\v")) | is_dashed)

        self.starts, self.ends = starts[kept], starts[kept + 1] - 1
        self.files = np.searchsorted(self.file_ends, self.starts)
        first_lines = np.searchsorted(starts, np.append(0, self.file_ends + 1))
        self.line_numbers = kept - first_lines[self.files] + 1
        self.lines = pc.utf8_rtrim_whitespace(_shortened(slices(self.data, starts).take(kept)))
        self.headers = pc.extract_regex(self.lines, _HEADER)
        self.is_header = as_flags(self.headers.is_valid())
        self.is_trailer = is_dashed[kept]
        self.trailers = read_trailers(self.lines.filter(self.is_trailer))
        self.trailer_rows = np.cumsum(self.is_trailer) - 1
        self.is_trailer[self.is_trailer] = as_flags(self.trailers.is_valid())

    def follows_header(self) -> Flags:
        """For each line, whether the entry above it is still open."""
        positions = np.arange(len(self.files))
        latest = np.maximum.accumulate(np.where(self.is_header | self.is_trailer, positions, 0))
        is_open = self.is_header[latest] & (self.files[latest] == self.files)
        return np.append(False, is_open[:-1] & (np.diff(self.files) == 0))[: len(positions)]


def read_changelogs(contents: Sequence[bytes]) -> Changelogs:
    outline = _Outline(contents)
    problems, is_trimmed, file_ends = _read_odd_lines(outline)
    return Changelogs(_entries(outline, file_ends), problems, is_trimmed)


def _read_odd_lines(outline: _Outline) -> tuple[list[Problem], list[bool], Positions]:
    """The problems and, for each file, whether it is trimmed and where its entries end."""
    problems, file_ends = [], outline.file_ends.copy()
    is_trimmed = [False] * len(file_ends)
    last_headers = np.zeros_like(file_ends)
    np.maximum.at(last_headers, outline.files[outline.is_header], outline.starts[outline.is_header])
    is_open = outline.follows_header()
    odd = np.flatnonzero(~outline.is_header & ~(outline.is_trailer & is_open))
    for position, line in zip(odd, outline.lines.take(odd).to_pylist(), strict=True):
        file, start = int(outline.files[position]), outline.starts[position]
        reason = None
        if start > file_ends[file]:
            continue
        if outline.is_trailer[position]:
            reason = "trailer_without_header"
        elif _COMMENT.match(line):
            is_trimmed[file] |= bool(_TRIM_COMMENT.search(line))
        elif _END_OF_ENTRIES.match(line):
            reason, file_ends[file] = "old_format_tail", start
            # Where entries follow the marker, the time before it is unknown, not quiet.
            is_trimmed[file] |= bool(last_headers[file] > start)
        elif line and not is_open[position]:
            reason = "unreadable_line"
        if reason:
            problems.append(Problem(file, int(outline.line_numbers[position]), reason, line))
    return problems, is_trimmed, file_ends


def _entries(outline: _Outline, file_ends: Positions) -> pa.Table:
    edges = np.flatnonzero(outline.is_header | outline.is_trailer)
    is_entry = outline.is_header[edges] & (outline.starts[edges] < file_ends[outline.files[edges]])
    tops, nexts = edges[is_entry], np.roll(edges, -1)[is_entry]
    limits = file_ends[outline.files[tops]]
    ends_at_edge = (nexts > tops) & (outline.starts[nexts] < limits)
    starts, ends = outline.ends[tops], np.where(ends_at_edge, outline.starts[nexts], limits)

    # A trailer that is indented wrongly is the last line of the body.
    is_unsigned = ~(ends_at_edge & outline.is_trailer[nexts])
    last_lines = [
        outline.data[start:end].decode().rstrip().rpartition("\n")[2].strip()
        for start, end in zip(starts[is_unsigned], ends[is_unsigned], strict=True)
    ]
    late = read_trailers(_shortened(pa.array(last_lines, pa.large_string())))
    late_rows = len(outline.trailers) + np.cumsum(is_unsigned) - 1
    trailers = pa.concat_arrays([outline.trailers, late]).take(
        np.where(is_unsigned, late_rows, outline.trailer_rows[nexts])
    )

    package, version, distributions, options = outline.headers.take(tops).flatten()
    (urgency,) = pc.extract_regex(pc.utf8_lower(options), _URGENCY).flatten()
    lowered = bytearray(outline.data.lower())
    # So that a list of bugs cannot run on into the next entry.
    np.frombuffer(lowered, np.uint8)[ends] = 0
    names = ((m.start(), m[1].decode().strip()) for m in _CO_AUTHOR.finditer(outline.data))
    return pa.table(
        {
            "file": outline.files[tops],
            "line_number": outline.line_numbers[tops],
            "header_package": package,
            "version": version,
            "distributions": pc.ascii_trim_whitespace(distributions),
            "urgency": urgency,
            **dict(zip(trailers.type.names, trailers.flatten(), strict=True)),
            "co_authors": _by_body(names, starts, ends),
            "launchpad_bug_ids": _by_body(_bug_ids(_LAUNCHPAD_REFERENCE, lowered), starts, ends),
            "debian_bug_ids": _by_body(_bug_ids(_DEBIAN_REFERENCE, lowered), starts, ends),
            "cve_ids": _by_body(sorted(_cve_ids(lowered)), starts, ends),
        }
    )


def _bug_ids(reference: re.Pattern[bytes], text: bytearray) -> list[tuple[int, str]]:
    return [
        (match.start(), number.decode())
        for match in reference.finditer(text)
        for number in _NUMBER.findall(match[0])
    ]


def _cve_ids(text: bytearray) -> Iterator[tuple[int, str]]:
    for reference in _CVE_REFERENCES:
        for match in reference.finditer(text):
            year, numbers = match[1].decode(), _NUMBER.findall(match[2])
            for number in numbers:
                # Ids are listed upwards. A lower number counts the patches: CVE-2023-4911-0001.
                if int(number) >= int(numbers[0]):
                    yield match.start(), f"CVE-{year}-{number.decode()}"


def _by_body(found: Iterable[tuple[int, str]], starts: Positions, ends: Positions) -> pa.Array:
    """For each body, the distinct values whose places lie in it."""
    places, values = list(zip(*found, strict=True)) or ((), ())
    # An odd number of edges lie before a place that is inside a body.
    edge_counts = np.searchsorted(np.column_stack([starts, ends]).ravel(), places, "right")
    pairs = dict.fromkeys(zip(edge_counts.tolist(), values, strict=True))
    offsets = np.searchsorted([n // 2 for n, _ in pairs if n % 2], np.arange(len(starts) + 1))
    inside = pa.array([value for n, value in pairs if n % 2], pa.string())
    return pa.ListArray.from_arrays(offsets, inside)


def _shortened(lines: pa.Array) -> pa.Array:
    return pc.utf8_slice_codeunits(lines, 0, MAX_STRUCTURAL_LINE_LENGTH)
