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
    found = read_stanzas(text.encode(), FIELDS, PATH).drop_columns("line_number").to_pylist()
    assert found == [
        {name: paragraph.get(name) or None for name in FIELDS}
        for paragraph in Deb822.iter_paragraphs(text, use_apt_pkg=False)
    ]


def test_three_forms_of_source():
    text = stanza("a") + stanza("b", source="x") + stanza("c", "2+b1", source="y (1:2)")
    columns = ["line_number", "binary_name", "package", "source_version"]
    found = read_packages(text.encode(), PATH).select(columns).to_pylist()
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
    (row,) = read_packages(save(text), PATH).to_pylist()
    assert (row["package"], row["size_bytes"]) == ("0ad", 5 * 10**9)
    assert (row["depends"], row["installed_size_kib"]) == ("a:any (>= 1),\n b | c", None)


def test_an_empty_index_has_no_rows():
    assert len(read_packages(b"", PATH)) == len(read_sources(b"\n", PATH)) == 0


def test_a_very_long_line_is_read_whole():
    depends = "a," + " " * 2_000_000 + "b"
    found = read_packages(stanza("a", depends=depends).encode(), PATH)
    assert found["depends"].to_pylist() == [depends]


def test_extra_sources_are_marked():
    found = read_sources((stanza("a") + stanza("b", extra_source_only="yes")).encode(), PATH)
    assert found["is_extra_source_only"].to_pylist() == [False, True]


def test_status_sets_removed_packages_apart():
    text = stanza("a", status="hold ok installed") + stanza("b", status="deinstall ok config-files")
    text += "Package: c\nStatus: purge ok not-installed\n"
    installed, removed = read_status(text.encode(), PATH)
    assert installed["package"].to_pylist() == ["a"]
    assert removed["package"].to_pylist() == ["b", "c"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" stray\n", "line 4: an indented line continues no field"),
        ("Package: b\nstray\n more: text\n", "line 5: expected `Field: value`"),
        ("Package: b\nPackage: c\n", "line 5: a second `package` field"),
        ("Package: b\n", "stanza at line 4: no `version` field"),
        (stanza("b", size="-1"), "stanza at line 4: `size` should be a whole number, not '-1'"),
        (stanza("b", source="x (1"), "stanza at line 4: `source` should be"),
    ],
)
def test_errors_name_the_line_and_the_cause(text, message):
    with pytest.raises(UserError, match=f"Packages, {message}"):
        read_packages((stanza("a") + text).encode(), PATH)
