"""Reads from a recipe the facts that its layout names."""

import re
import zlib
from functools import cache
from typing import NamedTuple

from ingest.git.layout import Layout
from ingest.git.repository import Repository
from ingest.git.shell import read_shell
from ingest.git.tcl import read_tcl
from ingest.git.words import OPTIONAL, UNKNOWN

Row = tuple[object, ...]
ORPHAN = "nobody"
_CONSTRAINT = re.compile(r"[<>=~].*")
_NAME = re.compile(r"[\w/@][\w.+:/@-]*")


class Summary(NamedTuple):
    """What tells one kind of change from another. It is read from every version of a recipe."""

    version: str | None
    revision: str | None
    maintainer: str | None
    homepage: str | None
    # Of all but the lines with the revision and the maintainer.
    body_checksum: int


class Relations(NamedTuple):
    subpackages: list[str]
    provides: list[str]
    depends: list[str]
    build_depends: list[str]
    optional_depends: list[str]
    # Dependencies that only running the recipe would spell out.
    unread_count: int


class RecipeReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._read = read_shell if layout.syntax == "shell" else read_tcl
        singles = [*layout.version, *layout.revision, *layout.maintainer, *layout.homepage]
        self._singles = {key.partition(":")[0] for key in singles}
        self._lists = {
            *(*layout.subpackages, *layout.provides, *layout.depends, *layout.build_depends),
            *(key.split(" ")[0] for key in layout.implied_depends | layout.implied_build_depends),
        }
        self._comments = {
            key: re.compile(rf"\n#[ \t]*{re.escape(key[1:].strip())}[ \t]*:([^\n]*)", re.IGNORECASE)
            for key in singles
            if key.startswith("#")
        }
        starts = "|".join(
            re.escape(key).replace(r"\ ", " *") for key in [*layout.revision, *layout.maintainer]
        )
        self._bookkeeping = re.compile(rf"\n[ \t]*+(?:{starts or '(?!)'})[=:\s][^\n]*+")
        self._rewrites = [(re.compile(old), new) for old, new in layout.rewrite.items()]
        # The same few thousand words come up in every recipe.
        self._name = cache(self._clean_name)

    def read(self, content: bytes, *, with_relations: bool) -> tuple[Summary, Relations | None]:
        layout = self._layout
        text = "\n" + content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        lists = self._lists if with_relations else set()
        values = self._read(text, self._singles, lists, layout.variables)
        for key, pattern in self._comments.items():
            if match := pattern.search(text):
                values[key] = match[1]
        maintainer = _first(layout.maintainer, values)
        is_absent = not any(values.get(key, "").strip() for key in layout.maintainer)
        summary = Summary(
            _first(layout.version, values),
            _first(layout.revision, values),
            ORPHAN if is_absent and layout.no_maintainer_is_orphan else maintainer,
            _first(layout.homepage, values),
            zlib.crc32(self._bookkeeping.sub("", text).replace("\n", "").encode()),
        )
        return summary, self._relations(values) if with_relations else None

    def _relations(self, values: dict[str, str]) -> Relations:
        layout = self._layout

        def words(keys: list[str]) -> list[str]:
            return [word for key in keys for word in values.get(key, "").split()]

        def implied(rules: dict[str, str]) -> list[str]:
            return [
                name
                for rule, names in rules.items()
                if rule.partition(" ")[2] in words([rule.partition(" ")[0]])
                for name in names.split()
            ]

        def names(found: list[str]) -> list[str]:
            return sorted(set(map(self._name, found)) - {"", UNKNOWN})

        depends = words(layout.depends) + implied(layout.implied_depends)
        build_depends = words(layout.build_depends) + implied(layout.implied_build_depends)
        wanted = {*depends, *build_depends}
        return Relations(
            names(words(layout.subpackages)),
            names(words(layout.provides)),
            names(depends),
            names(build_depends),
            names([word[1:] for word in wanted if word.startswith(OPTIONAL)]),
            sum(self._name(word.removeprefix(OPTIONAL)) == UNKNOWN for word in wanted),
        )

    def _clean_name(self, word: str) -> str:
        """Without its version. Empty for a conflict, an optional word or stray punctuation."""
        if word.startswith(("!", OPTIONAL)):
            return ""
        word = _CONSTRAINT.sub("", word)
        for pattern, replacement in self._rewrites:
            word = pattern.sub(replacement, word)
        return UNKNOWN if UNKNOWN in word else word if _NAME.fullmatch(word) else ""


def read_recipes(
    repository: Repository, layout: Layout, wanted: dict[str, bool]
) -> tuple[dict[str, Row], list[Row]]:
    """The summary of each recipe that can be read, and the relations of those that want them."""
    reader = RecipeReader(layout)
    summaries: dict[str, Row] = {}
    relations: list[Row] = []
    for recipe_id, content in repository.blobs(list(wanted)):
        if content is not None:
            summary, names = reader.read(content, with_relations=wanted[recipe_id])
            summaries[recipe_id] = (recipe_id, *summary)
            if names:
                relations.append((recipe_id, *names))
    return summaries, relations


def _first(keys: list[str], values: dict[str, str]) -> str | None:
    """The first key that the recipe spells out. `name:3` is the third word of `name`."""
    for key in keys:
        name, _, place = key.partition(":")
        if name in values:
            words = values[name].split()
            value = " ".join(words[int(place) - 1 : int(place)] if place.isdecimal() else words)
            if value and UNKNOWN not in value:
                return value
    return None
