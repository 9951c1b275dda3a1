"""Reads the variables of a shell recipe as text, without running it."""

import re
from collections.abc import Mapping, Set
from fnmatch import fnmatchcase

from ingest.git.words import MAX_VALUE_LENGTH, UNKNOWN, bounded, optional

# Brackets nest this deep in real recipes.
_BRACKETS = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"
_BRACES = r"\$\{(?:[^{}\n]++|\{[^{}\n]*+\})*+\}"
_QUOTED = rf""""(?:[^"\\$]++|\\.|\${_BRACKETS}|\$)*+"|'[^']*+'"""
_WORD = rf"""(?:[^\s;&|()"'\\$`]++|{_QUOTED}|\${_BRACKETS}|{_BRACES}|`[^`\n]*+`|\\.|\$)*+"""
_ARRAY = rf"""\((?:[^()"'#]++|{_QUOTED}|(?<=[\s(])#[^\n]*+|#|{_BRACKETS})*+\)"""
# At a line's start, or after a case's pattern, a test or `then`. The look-aheads only save time.
_ASSIGNMENT = re.compile(
    r"\n([ \t]*+(?:local |export )?"
    r"|(?=[^\n]*=)(?=[^\n#)&|;{]*+[)&|;{])[^\n#]{1,200}?(?:\)|&&|\|\||; then|\{)[ \t]++)"
    rf"(\w++)(\+?)=({_ARRAY}|{_WORD})",
    re.DOTALL,
)
_COMMENT = re.compile(rf"({_QUOTED})|(?<=[\s(])#[^\n]*", re.DOTALL)
_EXPANSION = re.compile(rf"\$(\w+)|({_BRACES})|\$({_BRACKETS})|`[^`]*`")
_PARAMETER = re.compile(r"(\w+)(?:\[([@*0])\])?(##?|%%?|/[/#%]?|:?[-=+]|,,|\^\^|:|$)(.*)")
_REFERENCE = re.compile(r"\$\{?(\w+)")
_ARGUMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""")
_ECHOED = re.compile(r"\becho\s([^|&;)]*+)(?!\|[^|])")
_ALTERNATIVES = re.compile(r"(?<!\S)([^\s{]*+)\{([^\s{},]*+,[^\s{}]*+)\}(\S*+)")
_NO_QUOTES = str.maketrans("", "", "\"'\\")
_DEFAULT_OPTIONS = "build_options_default"
# Patterns are tried at each place in a value, which is only quick for a name or a version.
_MAX_MATCHED_LENGTH = 100


def read_shell(
    text: str, singles: Set[str], lists: Set[str], given: Mapping[str, str]
) -> dict[str, str]:
    """The values of the named variables.

    No condition is decided. Of `singles`, an assignment inside a block counts only if it is the
    first. Each of `lists` gathers what any branch, or any subpackage's function, would put in it.
    """
    needed = {*singles, *lists, _DEFAULT_OPTIONS}
    assignments = []
    for assignment in reversed(_ASSIGNMENT.findall("\n" + text)):
        if assignment[1] in needed:
            assignments.append(assignment)
            if "$" in assignment[3]:
                needed.update(_REFERENCE.findall(assignment[3]))
    # Void's recipes set their options below the lines that use them.
    if lists:
        assignments.sort(key=lambda assignment: assignment[1] == _DEFAULT_OPTIONS)
    # A list that the recipe extends, or borrows from, starts empty.
    values = dict.fromkeys(lists, "") | dict(given)
    for before, name, plus, written in reversed(assignments):
        if written.startswith("("):
            written = " " + _COMMENT.sub(r"\1", written)[1:-1]
        value = _expand(written, values).translate(_NO_QUOTES)
        if "{" in value:
            value = _ALTERNATIVES.sub(_alternatives, value)
        if plus:
            value = values.get(name, "") + " " * (name in lists) + value
        elif before and name in values:
            is_list = name in lists or " " in value or "\n" in value
            if name in singles or not is_list:
                continue
            value = " ".join(dict.fromkeys(f"{values[name]} {value}".split()))
        values[name] = bounded(value)
    return values


def _expand(written: str, values: Mapping[str, str]) -> str:
    if "$" not in written and "`" not in written:
        return written
    length = 0

    def replace(match: re.Match[str]) -> str:
        nonlocal length
        if match[1]:
            value = values.get(match[1], UNKNOWN)
        elif match[2]:
            value = _parameter(match[2][2:-1], values)
        else:
            value = _command(match[3][1:-1], values) if match[3] else UNKNOWN
        length += len(value)
        return value if length <= MAX_VALUE_LENGTH else UNKNOWN

    return _EXPANSION.sub(replace, written)


def _parameter(inside: str, values: Mapping[str, str]) -> str:
    """What ${inside} stands for."""
    if inside in values:
        return values[inside].strip()
    if not (match := _PARAMETER.fullmatch(inside)):
        return UNKNOWN
    name, index, operator, argument = match.groups()
    argument = _expand(argument, values).translate(_NO_QUOTES)
    if operator.endswith(("-", "=")):
        return values.get(name) or argument
    if name not in values or UNKNOWN in argument:
        return UNKNOWN
    if operator.endswith("+"):
        return argument if values[name] else ""
    words = values[name].split()[: 1 if index == "0" else None]
    return " ".join(_edited(word, operator, argument) for word in words)


def _edited(word: str, operator: str, argument: str) -> str:
    if not operator:
        return word
    if max(len(word), len(argument)) > _MAX_MATCHED_LENGTH:
        return UNKNOWN
    if operator in (",,", "^^"):
        return word.lower() if operator == ",," else word.upper()
    if operator == ":":
        start, _, count = argument.partition(":")
        if not re.fullmatch(r"[0-9]+(:[0-9]+)?", argument):
            return UNKNOWN
        return word[int(start) :][: int(count) if count else None]
    pattern, _, new = argument.partition("/") if operator[0] == "/" else (argument, "", "")
    if operator in ("/", "//"):
        if not pattern or re.search(r"[*?[]", pattern):
            return UNKNOWN
        return word.replace(pattern, new, 1 if operator == "/" else -1)
    lengths = range(len(word) + 1) if len(operator) == 1 else range(len(word), -1, -1)
    for length in lengths:
        if "#" in operator and fnmatchcase(word[:length], pattern):
            return new + word[length:]
        if "%" in operator and fnmatchcase(word[len(word) - length :], pattern):
            return word[: len(word) - length] + new
    return word


def _command(command: str, values: Mapping[str, str]) -> str:
    """What $(command) may print, for the two commands that only choose among their words."""
    if command.startswith("vopt_if"):
        words = _ARGUMENT.findall(_expand(command, values).replace("\\\n", " "))
        option, if_on, if_off = (word.translate(_NO_QUOTES) for word in [*words, "", "", ""][1:4])
        is_on = option in values.get(_DEFAULT_OPTIONS, "").split()
        return f"{if_on} {optional(if_off)}" if is_on else f"{optional(if_on)} {if_off}"
    return _expand(" ".join(_ECHOED.findall(command)), values) or UNKNOWN


def _alternatives(match: re.Match[str]) -> str:
    if len(match[1] + match[3]) > _MAX_MATCHED_LENGTH:
        return UNKNOWN
    return " ".join(match[1] + middle + match[3] for middle in match[2].split(","))
