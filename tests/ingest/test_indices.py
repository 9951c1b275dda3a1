from pathlib import Path

import pytest
from debian.deb822 import Deb822
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.formats.indices import read_packages, read_sources, read_status
from ingest.formats.stanzas import read_stanzas
from tests.ingest.samples import stanza
from warehouse.errors import UserError

PATH = Path("Packages")
FIELDS = ["package", "package-list", "depends", "pre-depends", "size", "sha1"]
words = st.text("ab1é日:,|()# ", min_size=1, max_size=8).map(str.strip).filter(bool)


@st.composite
def stanza_texts(draw):
    text = ""
    for name in draw(st.lists(st.sampled_from([*FIELDS, "other"]), min_size=1, unique=True)):
        spell = draw(st.sampled_from([str.lower, str.title, str.upper]))
        value = "\n ".join(draw(st.lists(words, max_size=3)))
        text += f"{spell(name)}:{draw(st.sampled_from(['', ' ', '  ']))}{value}\n"
    return text


@settings(max_examples=60)
@given(st.lists(stanza_texts(), max_size=3), st.sampled_from(["\n", "\n\n", " \t\n"]))
def test_stanzas_agree_with_python_debian(stanzas, separator):
    text = separator.join(stanzas)
    found = read_stanzas(text.encode(), FIELDS).select(FIELDS).to_pylist()
    assert found == [
        {name: paragraph.get(name) or None for name in FIELDS}
        for paragraph in Deb822.iter_paragraphs(text, use_apt_pkg=False)
    ]


def test_three_forms_of_source():
    text = stanza("a") + stanza("b", source="x") + stanza("c", "2+b1", source="y (1:2)")
    columns = ["line_number", "binary_name", "package", "source_version"]
    found = read_packages(text.encode(), PATH).rows.select(columns).to_pylist()
    assert [tuple(row.values()) for row in found] == [
        (1, "a", "a", "1.0"),
        (4, "b", "x", "1.0"),
        (8, "c", "y", "1:2"),
    ]


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.rstrip().lower().encode(),
        lambda text: text.encode("latin-1"),
    ],
)
def test_values_survive_any_way_of_saving(save):
    text = stanza("0ad", size=5 * 10**9, depends="a:any (>= 1),\n b | c", description="é")
    (row,) = read_packages(save(text), PATH).rows.to_pylist()
    assert (row["package"], row["size_bytes"]) == ("0ad", 5 * 10**9)
    assert (row["depends"], row["installed_size_kib"]) == ("a:any (>= 1),\n b | c", None)


def test_an_empty_index_has_no_rows():
    assert len(read_packages(b"", PATH).rows) == len(read_sources(b"\n", PATH).rows) == 0


def test_a_very_long_line_is_read_whole():
    depends = "a," + " " * 2_000_000 + "b"
    found = read_packages(stanza("a", depends=depends).encode(), PATH).rows
    assert found["depends"].to_pylist() == [depends]


def test_extra_sources_are_marked():
    found = read_sources((stanza("a") + stanza("b", extra_source_only="yes")).encode(), PATH).rows
    assert found["is_extra_source_only"].to_pylist() == [False, True]


def test_status_sets_removed_packages_apart():
    text = stanza("a", status="hold ok installed") + stanza("b", status="deinstall ok config-files")
    text += "Package: c\nStatus: purge ok not-installed\n"
    installed, removed = read_status(text.encode())
    assert installed["package"].to_pylist() == ["a"]
    assert [problem[1:3] for problem in removed] == [("b", "not_installed"), ("c", "not_installed")]


@pytest.mark.parametrize("read", [read_packages, read_sources])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" stray\n", "line 4: an indented line continues no field"),
        ("Package: b\nstray\n more: text\n", "line 5: expected `Field: value`"),
        ("Package: b\nPackage: c\n", "line 5: a second `package` field"),
        ("Package: b\n", "no `version` field"),
    ],
)
def test_a_damaged_stanza_costs_only_itself(read, text, cause):
    rows, ((line, _, reason, detail),) = read(f"{stanza('a')}{text}\n{stanza('z')}".encode(), PATH)
    assert rows["package"].to_pylist() == ["a", "z"]
    assert (line, reason) == (4, "damaged_stanza") and detail.startswith(cause)


@settings(max_examples=60)
@given(st.text("Package: Version1\n\t\0é", max_size=40))
def test_no_text_between_two_stanzas_costs_either(text):
    rows, _ = read_packages(f"{stanza('x')}{text}\n\n{stanza('z')}".encode(), PATH)
    assert {"x", "z"} <= set(rows["package"].to_pylist())


@pytest.mark.parametrize("size", ["65M", "706.0", "1" * 17, "-1"])
def test_an_odd_value_costs_only_itself(size):
    text = stanza("a", size=7, installed_size=size, source="x (1")
    rows, problems = read_packages(text.encode(), PATH)
    (row,) = rows.select(["package", "size_bytes", "installed_size_kib"]).to_pylist()
    assert list(row.values()) == ["x", 7, None]
    assert problems == [(1, "a", "odd_source", "x (1"), (1, "a", "odd_installed_size", size)]


def test_a_web_page_is_not_an_index():
    with pytest.raises(UserError, match="Packages is not an index"):
        read_packages(b"<html>\nLog in\n</html>\n", PATH)


def test_a_line_with_only_a_form_feed_is_blank():
    assert len(read_packages(b"\f\n", Path("Packages")).rows) == 0
    content = b"\f\nPackage: a\nVersion: 1\n\f\nPackage: b\nVersion: 2\n"
    rows, problems = read_packages(content, Path("Packages"))
    assert (rows["binary_name"].to_pylist(), problems) == (["a", "b"], [])
