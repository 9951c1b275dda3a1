import time
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime, parsedate_to_datetime

import pytest
from debian.changelog import Changelog
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ingest.files import as_text
from tests.ingest.oracles import comparable, dpkg_entries, needs_dpkg
from tests.ingest.samples import DATE, TRAILER, entry, read_changelog, read_each

SIGNED_AT = datetime(2013, 3, 12, 9)
BUG_REFERENCES = [
    ("Closes: #1, #2", [], ["1", "2"]),
    ("closes:3", [], ["3"]),
    ("Closes: bug#4,\n    Bug 5", [], ["4", "5"]),
    ("Closes: #6 #7", [], ["6"]),
    ("Closes #8", [], []),
    ("encloses: 11", [], ["11"]),
    ("LP: #1, #2", ["1", "2"], []),
    ("lp:\n    #3", ["3"], []),
    ("LP:#4", [], []),
    ("LP #5", [], []),
    ("LP: 6", [], []),
    ("LP: #7, 8", ["7"], []),
    ("LP: #9 #10", ["9"], []),
    ("help: #11", ["11"], []),
    ("Closes: #1. LP: #1. Closes: #1", ["1"], ["1"]),
]
STOP_MARKERS = [
    "Local variables:",
    ";; Local Variables:",
    "vim: set tw=78:",
    "Old Changelog:",
    "Changes from version 1 to 2:",
    "Changes for foo-1.0",
    "Tue Mar 12 10:00:00 MET 1996  Bo Li  <bo@example.org>",
    "Tue Mar 12, 1996  Bo Li  (bo@example.org)",
    "foo (0.9)",
    "foo (0.9); priority=LOW",
    "foo-0.9 Debian 1",
    "foo 0.9 Debian 1",
    "0.9:",
]
SKIPPED_LINES = ["# A comment", "/* A comment */", "$Id: changelog 1 $"]


def entries(text):
    return list(read_changelog(text).entries.values())


def between_two(text):
    return entry(version="3") + text + entry(version="1")


@st.composite
def entry_texts(draw):
    def one_of(*choices):
        return draw(st.sampled_from(choices))

    words = st.sampled_from([text for text, *_ in BUG_REFERENCES] + ["fix", "é", "-- a", ",", "#"])
    items = draw(st.lists(st.lists(words, min_size=1, max_size=4), min_size=1, max_size=3))
    zone = timezone(timedelta(minutes=15 * draw(st.integers(-48, 56))))
    moment = draw(st.datetimes(datetime(1995, 1, 1), datetime(2060, 1, 1))).replace(tzinfo=zone)
    return entry(
        header=f"{one_of('foo', '0ad', 'g++-4.3')} ({one_of('1', '2:1.0~rc1-1', '1.0+b-0ubuntu2')})"
        f" {one_of('unstable', 'frozen unstable', 'UNRELEASED', 'focal-security')};"
        f" {one_of('urgency=low', 'Urgency=HIGH (security)', 'binary-only=yes, urgency=medium')}",
        body="\n".join("  * " + " ".join(item) for item in items),
        trailer=f" -- {one_of('Bo Li', 'Zoë Núñez', 'A. B. (Ab), Jr.')} <bo@example.org>"
        f"  {format_datetime(moment)}",
    )


@settings(max_examples=60)
@given(st.lists(entry_texts(), min_size=1, max_size=3).map("".join))
def test_agrees_with_python_debian(text):
    assert [comparable(found) for found in entries(text)] == [
        (
            block.package,
            str(block.version),
            block.distributions,
            block.urgency.lower(),
            block.author,
            parsedate_to_datetime(block.date).astimezone(UTC).timestamp(),
            set(block.lp_bugs_closed),
            set(block.bugs_closed),
        )
        for block in Changelog(text)
    ]


@needs_dpkg
# No shrinking, as each try starts Perl.
@settings(max_examples=20, phases=[Phase.generate])
@given(
    parts=st.lists(
        st.tuples(entry_texts(), st.sampled_from([""] * 20 + SKIPPED_LINES * 3 + STOP_MARKERS)),
        min_size=2,
        max_size=6,
    )
)
def test_agrees_with_dpkg(tmp_path_factory, parts):
    text = "".join(f"{text}{line}\n" for text, line in parts)
    path = tmp_path_factory.mktemp("dpkg") / "changelog"
    path.write_bytes(text.encode())
    assert [list(map(comparable, entries(text)))] == dpkg_entries([path])


@needs_dpkg
def test_dpkg_confirms_the_listed_cases(tmp_path):
    texts = [entry(body=f"  * {text}") for text, *_ in BUG_REFERENCES]
    texts += [between_two(f"{line}\n") for line in STOP_MARKERS + SKIPPED_LINES]
    texts += [entry(body="  * Options:\n -- none left")]
    texts += [entry(trailer=f" -- Al <al@example.org> and Bo <bo@example.org>  {DATE}")]
    paths = [tmp_path / str(number) for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode())
    assert [list(map(comparable, entries(text))) for text in texts] == dpkg_entries(paths)


@given(st.lists(st.sampled_from([*" -<>@,:(\n", "12", "Mar", "2013", "+0100", "PM", "a"])))
def test_a_garbled_trailer_never_costs_the_newer_entry(pieces):
    newer, garbled = entries(entry(version="2") + entry(trailer=" -- " + "".join(pieces)))
    assert (newer.uploaded_at, garbled.version) == (SIGNED_AT, "1.0")


_PIECES = [
    entry(),
    entry(trailer=""),
    TRAILER,
    "0ad (1) a;",
    "  * Closes: 1,",
    "  [ Al ]",
    "2",
    "\n",
]
_TEXTS = st.lists(st.sampled_from(_PIECES + STOP_MARKERS[:2])).map("".join)


@given(st.lists(_TEXTS, min_size=1, max_size=4))
def test_a_file_reads_the_same_whatever_is_read_with_it(texts):
    assert read_each([text.encode() for text in texts]) == list(map(read_changelog, texts))


@pytest.mark.parametrize(("text", "launchpad", "debian"), BUG_REFERENCES)
def test_bug_references(text, launchpad, debian):
    (found,) = entries(entry(body=f"  * {text}"))
    assert (found.launchpad_bug_ids, found.debian_bug_ids) == (launchpad, debian)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("CVE-2023-0464, cve-2023-0464 (CVE-2018-1000156)", ["2023-0464", "2018-1000156"]),
        ("CAN-2004-0597, CVE-2004-0597 and CVE 2007-3999", ["2004-0597", "2007-3999"]),
        ("05_cve_2008_4311.patch, CVE-2008-3520[2]", ["2008-4311", "2008-3520"]),
        ("11_CVE-2009-0581_0723_0733.dpatch", ["2009-0581", "2009-0723", "2009-0733"]),
        ("00-cve-2007-4770-4771.patch", ["2007-4770", "2007-4771"]),
        ("CVE-2014-1234/1235", ["2014-1234", "2014-1235"]),
        ("CVE-2023-4911/0001-Fix.patch, CVE-2023-4911-2.patch", ["2023-4911"]),
        ("CVE-2024-21011, 8319851: Improve logging.", ["2024-21011"]),
        ("ZDI-CAN-15975, CVE-2008-008, CVE-2024-XXXX, you can 2004-2005", []),
    ],
)
def test_cve_ids(text, ids):
    named, silent = entries(entry(body=f"  * {text}") + entry(version="0.9"))
    assert (named.cve_ids, silent.cve_ids) == ([f"CVE-{number}" for number in ids], [])


def test_co_authors_are_lines_that_hold_only_a_marker():
    lines = ["[ Al Roe ]", "* [ no ]", "[no]", "[ no ] and [ no ]", "[ Zoë ]  ", "[ Al Roe ]"]
    (found,) = entries(entry(body="\n".join(f"  {line}" for line in lines)))
    assert found.co_authors == ["Al Roe", "Zoë"]


@pytest.mark.parametrize(
    ("rest", "distributions", "urgency"),
    [
        ("unstable; urgency=HIGH (security)", "unstable", "high"),
        ("frozen unstable; binary-only=yes, Urgency=low", "frozen unstable", "low"),
        ("UNRELEASED;", "UNRELEASED", None),
    ],
)
def test_headers(rest, distributions, urgency):
    (found,) = entries(entry(header=f"foo (1:2.0-1) {rest}"))
    assert found[:4] == ("foo", "1:2.0-1", distributions, urgency)


@pytest.mark.parametrize(
    ("signature", "email"),
    [
        (" -- Bo Li <bo@example.org> ", "bo@example.org"),
        (" --Bo Li<bo@example.org>  ", "bo@example.org"),
        ("-- Bo Li <bo@example.org>  ", "bo@example.org"),
        ("   -- Bo Li <bo@example.org>  ", "bo@example.org"),
        (" -- Bo Li bo@example.org  ", "bo@example.org"),
        (" -- Bo Li  bo@example.org  ", "bo@example.org"),
        (" -- Bo Li (bo@example.org) ", "bo@example.org"),
        (" -- Bo Li <bo@example.org  ", "bo@example.org"),
        (" -- Bo Li  ", None),
        (" -- Bo Li ", None),
    ],
)
def test_trailer_forms(signature, email):
    (found,) = entries(entry(trailer=signature + DATE))
    assert found[4:8] == ("Bo Li", email, DATE, SIGNED_AT)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wed, Mar 27 2024", datetime(2024, 3, 27)),
        ("Thr, 15 Feb 2024", datetime(2024, 2, 15)),
        ("Tue 12 Mar 2013", datetime(2013, 3, 12)),
        ("Tue,12 March 2013 4:00:00 EST", SIGNED_AT),
        ("Tue, 12 Mar 2013 10:00:00 +01:00", SIGNED_AT),
        ("Tue, 12 Mar 2013 2:00:00 PM +0500", SIGNED_AT),
        ("2013-03-12 10:00:00 +0100", SIGNED_AT),
        ("Tue, 12 Mar 2013 08:59:60 +0000", SIGNED_AT),
        ("Thu, 12 Sept 2013 10:00:00 +0000", datetime(2013, 9, 12, 10)),
        (", Tue Mar 12 09:00:00 MET DST 2013", SIGNED_AT),
        ("TBD", None),
        ("03/04/2013 10:00", None),
        ("Sat, 30 Feb 2013 10:00:00 +0000", None),
        ("Tue, 12 Mar 113 10:00:00 +0100", None),
        ("Tue, 12 Mar 2013 10:00:00 +9999", None),
    ],
)
def test_dates_keep_their_text_and_their_neighbours(text, expected):
    found = entries(between_two(entry(date=text)))
    assert [each.uploaded_at for each in found] == [SIGNED_AT, expected, SIGNED_AT]
    assert found[1].date_text == text


@pytest.mark.parametrize("marker", STOP_MARKERS)
def test_stop_markers_end_the_entries_and_are_reported(marker):
    changelog = read_changelog(between_two(f"{marker}\n"))
    assert [found.version for found in changelog.entries.values()] == ["3"]
    assert changelog.problems == [(7, "old_format_tail", marker)]
    assert changelog.is_trimmed
    assert not read_changelog(entry() + marker).is_trimmed


@pytest.mark.parametrize(
    ("comment", "is_trimmed"),
    [
        ("# Older entries have been removed from this changelog.", True),
        ("# For older changelog entries, run 'apt-get changelog foo'", True),
        *((line, False) for line in SKIPPED_LINES),
    ],
)
def test_comments(comment, is_trimmed):
    changelog = read_changelog(entry() + comment)
    assert (list(changelog.entries), changelog.problems) == ([1], [])
    assert changelog.is_trimmed == is_trimmed


def test_an_unreadable_header_is_reported_and_keeps_its_bugs_to_itself():
    broken = entry(header="foo 2 unstable; urgency=low", body="  * Closes: #1")
    changelog = read_changelog(between_two(broken))
    assert {line: e.debian_bug_ids for line, e in changelog.entries.items()} == {1: [], 13: []}
    assert changelog.problems == [
        (7, "unreadable_line", "foo 2 unstable; urgency=low"),
        (11, "trailer_without_header", TRAILER),
    ]


def test_an_entry_without_a_trailer_borrows_no_signer():
    found = entries(between_two(entry(trailer="")))
    assert [each.signer_name for each in found] == ["Bo Li", None, "Bo Li"]


def test_dashes_in_the_body_are_no_trailer():
    (found,) = entries(entry(body="  * Options:\n -- none left\n --in=<file>\n  * Closes: #5"))
    assert (found.signer_name, found.debian_bug_ids) == ("Bo Li", ["5"])


def test_latin_1_bytes_a_byte_order_mark_and_crlf_cost_no_entry():
    text = entry(body="  [ Al ]\n  * é").replace("\n", "\r\n")
    content = b"\xef\xbb\xbf" + text.encode() + text.replace("Li", "Lé").encode("latin-1")
    assert [(*e[4:6], e.co_authors) for e in entries(as_text(content))] == [
        ("Bo Li", "bo@example.org", ["Al"]),
        ("Bo L\ufffd", "bo@example.org", ["Al"]),
    ]


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("  ", " "),
        ("  * closes: 1,", " "),
        ("  * lp:", "\n"),
        ("  [ ", "a ] "),
        (" -- ", " "),
        (" -- ", "a"),
        (" -- ", "<"),
        ("a b 1 1:1:1 " + "1111 " * 95, " <"),
        ("Changes from version ", " to "),
        ("Changes for ", "a-"),
        ("a (1)", " a"),
    ],
)
def test_long_lines_take_linear_time(start, repeated):
    lines = [f"{start}{repeated * 50_000}!"] + [f"{start}{repeated * 240}!"] * 100
    started = time.process_time()
    assert entries(entry(body="\n".join(lines)))[0].version == "1.0"
    assert time.process_time() - started < 1
