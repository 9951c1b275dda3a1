"""A layout says where a collection keeps its packages, and what its recipes call things."""

import hashlib
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_origin

import duckdb

from ingest.files import MIB, as_text, read_unpacked
from warehouse.errors import UserError

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("layouts/*.toml"))}
_ALTERNATIVES = re.compile(r"\\\{(.*?)\\\}")
_CHARACTERS = re.compile(r"\\\[(!?)((?:\w|\\-)+)\\\]")
_CLOSING_WORDS = r"\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? +(?:#|(?=[a-z]+-\d))([a-z]*-?\d+)"


@dataclass(frozen=True)
class Layout:
    """docs/git.md describes each key."""

    name: str
    packages: list[str]
    exclude: list[str] = field(default_factory=list)
    sections: bool = True
    distribution: str = ""
    recipe: str = ""
    syntax: str = "shell"
    version: list[str] = field(default_factory=list)
    revision: list[str] = field(default_factory=list)
    maintainer: list[str] = field(default_factory=list)
    homepage: list[str] = field(default_factory=list)
    subpackages: list[str] = field(default_factory=list)
    provides: list[str] = field(default_factory=list)
    depends: list[str] = field(default_factory=list)
    build_depends: list[str] = field(default_factory=list)
    no_maintainer_is_orphan: bool = False
    linked: str = ""
    tickets: str = _CLOSING_WORDS
    variables: dict[str, str] = field(default_factory=dict)
    rewrite: dict[str, str] = field(default_factory=dict)
    implied_depends: dict[str, str] = field(default_factory=dict)
    implied_build_depends: dict[str, str] = field(default_factory=dict)

    @cached_property
    def paths(self) -> re.Pattern[str]:
        """Splits a path into a package's folder and the rest, which is None for the folder."""
        wanted, unwanted = ("|".join(map(_as_regex, g)) for g in (self.packages, self.exclude))
        refusal = f"(?!(?:{unwanted})(?:/|\\Z))" if unwanted else ""
        return re.compile(f"{refusal}({wanted})(?:/(.+))?\\Z", re.DOTALL)

    def fingerprint(self, cut_ids: list[str]) -> str:
        """Of all that stored rows rest on: the layout, its reader, and where the clone was cut."""
        code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
        return hashlib.sha256(repr((self, cut_ids)).encode() + code).hexdigest()


def given_layout(name: str | None, globs: Sequence[str]) -> Layout | None:
    """The layout that --layout and --packages ask for, if they do."""
    packages = [glob.removeprefix("./").strip("/") for glob in globs]
    if name is None:
        return _checked(Layout("folders", packages), "--packages") if packages else None
    if name not in BUILT_IN and not Path(name).is_file():
        raise UserError(f"--layout {name} is neither a file nor one of {', '.join(BUILT_IN)}.")
    layout = read_layout(BUILT_IN.get(name, Path(name)))
    return _checked(replace(layout, packages=packages), "--packages") if packages else layout


def read_layout(path: Path) -> Layout:
    try:
        declared: dict[str, Any] = tomllib.loads(as_text(read_unpacked(path, MIB)))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not TOML: {error}.") from error
    kinds = {key.name: get_origin(key.type) or key.type for key in fields(Layout)}
    for key, value in declared.items():
        if key not in kinds:
            raise UserError(f"{path}: `{key}` is not a key. The keys are {', '.join(kinds)}.")
        if kinds[key] is list and isinstance(value, str):
            declared[key] = value = [value]
        items = value.values() if isinstance(value, dict) else value if kinds[key] is list else ()
        if type(value) is not kinds[key] or not all(isinstance(item, str) for item in items):
            wanted = {list: "a list of texts", dict: "a table of texts", bool: "true or false"}
            raise UserError(f"{path}: `{key}` must be {wanted.get(kinds[key], 'a text')}.")  # type: ignore[arg-type]
    defaults: dict[str, Any] = {"name": path.stem, "packages": []}
    return _checked(Layout(**(defaults | declared)), str(path))


def _checked(layout: Layout, place: str) -> Layout:
    if not layout.packages or not all(layout.packages):
        raise UserError(f"{place}: `packages` must name the folders, as 'package/*' does.")
    if any("**" in glob for glob in layout.packages):
        raise UserError(f"{place}: `**` cannot tell a package from its parts. Write '*/*' or so.")
    if layout.syntax not in ("shell", "tcl"):
        raise UserError(f"{place}: `syntax` is {layout.syntax!r}, and must be 'shell' or 'tcl'.")
    if "*" in layout.recipe or "?" in layout.recipe:
        raise UserError(f"{place}: `recipe` must be one file name, the same in every folder.")
    for glob in (*layout.packages, *layout.exclude):
        try:
            re.compile(_as_regex(glob))
        except re.error as error:
            raise UserError(f"{place}: the pattern {glob!r} is not usable: {error.msg}.") from error
    if layout.linked:
        _check_in_sql(layout.linked, place)
    replacements = [(layout.tickets, r"\1"), *layout.rewrite.items()]
    for pattern, replacement in replacements:
        try:
            re.sub(pattern, replacement, "")
        except (re.error, IndexError) as error:
            raise UserError(f"{place}: the pattern {pattern!r} is not usable: {error}.") from error
    return layout


def _check_in_sql(pattern: str, place: str) -> None:
    """The models apply this pattern, and DuckDB knows fewer forms than Python does."""
    try:
        with duckdb.connect(config={"threads": 1}) as connection:
            connection.execute("select regexp_matches('', ?)", [pattern])
    except duckdb.Error as error:
        cause = str(error).partition("Error: ")[2].partition("\n")[0]
        raise UserError(f"{place}: the pattern {pattern!r} is not usable: {cause}.") from error


def _as_regex(glob: str) -> str:
    """As in a shell, a wildcard matches neither a slash nor a leading dot."""
    parts = []
    for part in glob.split("/"):
        text = re.escape(part).replace(r"\*", "[^/]*").replace(r"\?", "[^/]")
        text = _ALTERNATIVES.sub(lambda match: f"(?:{match[1].replace(',', '|')})", text)
        text = _CHARACTERS.sub(_as_class, text)
        parts.append(rf"(?!\.){text}" if part.startswith(("*", "?")) else text)
    return "/".join(parts)


def _as_class(match: re.Match[str]) -> str:
    characters = match[2].replace("\\", "")
    return f"[^/{characters}]" if match[1] else f"[{characters}]"
