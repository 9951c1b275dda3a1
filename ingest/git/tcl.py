"""Reads the options of a Tcl recipe, such as a Portfile, as text, without running it."""

import re
from collections.abc import Mapping, Set

from ingest.git.words import MAX_VALUE_LENGTH, UNKNOWN, bounded, optional

_COMMAND = re.compile(r"\n([ \t]*+)(set[ \t]++|foreach[ \t]++)?([\w.]++)(-\w++)?[ \t]++([^\n]*+)")
_VARIANT = re.compile(r"\n([ \t]*+)variant[ \t]++(\S++)([^\n]*+)")
_DEFAULTS = re.compile(r"default_variants[^\n]*")
_ONE_LINE_BLOCK = re.compile(r"\{[ \t]*+(depends_[^\n]{1,500})\}")
_REFERENCE = re.compile(r"\$\{([\w.]+)\}|\$(\w+)")
_CALL = re.compile(r"\[(?!list )[^][]*+\]")
_NO_QUOTES = str.maketrans('"{}]', "    ")
# Each use of these adds a word, and the words after it are a body or a version.
_DECLARATIONS = ("subport", "PortGroup")
# Calls nest this deep in real recipes.
_CALL_DEPTH = 3


def read_tcl(
    text: str, singles: Set[str], lists: Set[str], given: Mapping[str, str]
) -> dict[str, str]:
    """The values of the named options.

    No condition is decided. Each of `singles` has its least indented value, and the first of
    those. Each of `lists` gathers what any branch or subport would put in it.
    """
    text = "\n" + text.replace("\\\n", " ")
    if lists:
        text = _ONE_LINE_BLOCK.sub(r"{\n \1\n}", text)
    needed = {*singles, *lists}
    commands = []
    for match in reversed(list(_COMMAND.finditer(text))):
        if match[3] in needed:
            commands.append(match)
            if "$" in match[5]:
                needed.update(map("".join, _REFERENCE.findall(match[5])))
    optional_spans = _optional_spans(text) if lists else []
    values = dict(given)
    depths = dict.fromkeys(given, -1)
    for match in reversed(commands):
        indent, keyword, name, action, written = match.groups()
        if action not in (None, "-append", "-prepend"):
            continue
        written = written.split(";")[0]
        if name in _DECLARATIONS:
            written = " ".join(written.split()[:1])
        value = _expand(written, values)
        if name in lists:
            value = value.translate(_NO_QUOTES)
            while optional_spans and optional_spans[-1].stop <= match.start():
                optional_spans.pop()
            if optional_spans and match.start() in optional_spans[-1]:
                value = optional(value)
            values[name] = bounded(f"{values.get(name, '')} {value}")
        elif action:
            values[name] = bounded(f"{values.get(name, '')} {value}")
        elif len(indent) < depths.get(name, len(indent) + 1) or (keyword and name not in given):
            values[name] = bounded(value.translate(_NO_QUOTES).strip() if keyword else value)
            depths[name] = len(indent)
    return values


def _expand(written: str, values: Mapping[str, str]) -> str:
    written = written.replace("{*}", "")
    if "[" in written:
        for _ in range(_CALL_DEPTH):
            written = _CALL.sub(UNKNOWN, written)
        written = written.replace("[list ", "")
    if "$" not in written:
        return written.strip()
    words, length = [], 0
    for word in written.split():
        choices = _choices(word, values)
        words += choices
        length += sum(map(len, choices))
        if length > MAX_VALUE_LENGTH:
            return UNKNOWN
    return " ".join(words)


def _choices(word: str, values: Mapping[str, str]) -> list[str]:
    """A word for each value of its first variable that holds several, as a loop's does."""
    names = list(map("".join, _REFERENCE.findall(word)))
    known = {name: values.get(name, UNKNOWN).split() or [""] for name in names}
    looped = next((name for name in names if len(known[name]) > 1), "")
    count = len(known.get(looped, [""]))
    if count * (len(word) + sum(len(known[name][0]) for name in names)) > MAX_VALUE_LENGTH:
        return [UNKNOWN]

    def choice(index: int) -> str:
        return _REFERENCE.sub(
            lambda match: known[name := match[1] or match[2]][index if name == looped else 0], word
        )

    return [choice(index) for index in range(count)]


def _optional_spans(text: str) -> list[range]:
    """Where the variants that are off by default are, the last one first."""
    defaults = set(re.findall(r"\+(\w+)", " ".join(_DEFAULTS.findall(text))))
    spans: list[range] = []
    for match in _VARIANT.finditer(text):
        is_open = match[3].count("{") > match[3].count("}")
        if is_open and match[2] not in defaults and not (spans and match.start() in spans[-1]):
            end = re.compile(rf"\n(?:{match[1]})?\}}").search(text, match.end())
            spans.append(range(match.start(), end.start() if end else len(text)))
    return spans[::-1]
