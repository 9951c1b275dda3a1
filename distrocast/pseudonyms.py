"""Hides people's names and addresses in the published tables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from random import SystemRandom
from secrets import token_hex

from duckdb.func import FunctionNullHandling
from duckdb.sqltypes import VARCHAR, DuckDBPyType

from distrocast.outputs import PUBLISHED_SCHEMAS, published_tables
from warehouse.connection import Connection

# Columns, by name or as table.name. Text in any other column is emptied, so a new one is safe.
_IMPERSONAL_COLUMNS = {
    *("package", "depends_on", "binary_name", "version", "component", "section", "via"),
    *("release", "last_release", "bug_signal", "urgency", "kind", "role", "ranking"),
    *("bug_id", "closed_bug_ids", "importance", "status", "exclusion_reason", "record_kind"),
    *("former_name", "source", "subject", "ending_source", "ending_subject"),
    *("task", "command", "model", "baseline", "metric", "feature", "fingerprint"),
    *("risk_basis", "relation", "helper_relations", "rpt_attention.reason"),
    *("fct_exclusions.reason", "rpt_bug_forecast.reason", "rpt_changes.reason"),
    *("runs.parameters", "fct_bugs.url", "fct_help_requests.url"),
}
_NAME_COLUMNS = {
    "developer",
    "last_uploader",
    "maintainer",
    "maintainer_name",
    "helpers",
    "co_authors",
    "committer",
    "sponsor",
}
_SENTENCE_COLUMNS = {"rpt_developer_forecast.reason"}
_TEXTLESS_TYPE = re.compile(
    r"(BOOLEAN|U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*|DATE|TIME.*)(\[\])*"
)

_ADDRESS = re.compile(r"<[^<>]*>|\S+@\S+")
_WORD = re.compile(r"\w+|\S")
_SIGNERS = """
    select developer, if(kind = 'team', 'Team', if(kind = 'bot', 'Bot', 'Person')),
        list_concat(signed_names, emails)
    from marts.dim_developers order by kind != 'person', developer
"""
_OTHER_NAMES = """
    select maintainer, 'Maintainer' from marts.fct_package_releases where maintainer is not null
    union select maintainer_name, 'Maintainer' from intermediate.int_maintainers
        where maintainer_name is not null
    union select committer, 'Committer' from marts.fct_uploads where committer is not null
    union select sponsor, 'Sponsor' from marts.fct_uploads where sponsor is not null
    union select unnest(co_authors), 'Co-author' from marts.fct_uploads
    order by 2 desc, 1
"""


def hide_names(connection: Connection) -> list[str]:
    """Make the published schemas show pseudonyms on this connection, and put the rest out of view.

    Returns the columns that are emptied. The warehouse is not changed.
    """
    pseudonyms = Pseudonyms(connection)
    for name, function in {"pseudonym": pseudonyms.of, "reworded": pseudonyms.reword}.items():
        connection.create_function(
            name, cache(function), [VARCHAR], VARCHAR, null_handling=FunctionNullHandling.SPECIAL
        )
    for schema in PUBLISHED_SCHEMAS:
        connection.execute(f"create schema memory.{schema}")
    emptied, salt = [], token_hex()
    for schema, table in published_tables(connection):
        source = connection.sql(f'from distrocast.{schema}."{table}"')
        columns = []
        for column, kind in zip(source.columns, source.types, strict=True):
            value = _safe_value(table, column, kind, salt)
            if value is None:
                emptied.append(f"{table}.{column}")
            columns.append(f'{value or f"null::{kind}"} as "{column}"')
        connection.execute(
            f'create view memory.{schema}."{table}" as '
            f'select {", ".join(columns)} from distrocast.{schema}."{table}"'
        )
    connection.execute("use memory")
    return emptied


def hide_names_in_plan(connection: Connection) -> None:
    """For the temporary table `plan`, after `hide_names`. An open package's reason names nobody."""
    connection.execute("""
        update plan set developer = pseudonym(developer), reason = reworded(reason)
        where developer is not null
    """)


def _safe_value(table: str, column: str, kind: DuckDBPyType, salt: str) -> str | None:
    if column.endswith(("developer_id", "signature_id")):
        # The ids last, so they would link one export to another and to the warehouse.
        return f"""md5_number_lower('{salt}' || "{column}")"""
    names = {column, f"{table}.{column}"}
    if names & _IMPERSONAL_COLUMNS or _TEXTLESS_TYPE.fullmatch(str(kind)):
        return f'"{column}"'
    if names & _NAME_COLUMNS and kind == VARCHAR:
        return f'pseudonym("{column}")'
    if names & _NAME_COLUMNS and str(kind) == "VARCHAR[]":
        return f'list_transform("{column}", lambda name: pseudonym(name))'
    if names & _SENTENCE_COLUMNS:
        return f'reworded("{column}")'
    return None


class Pseudonyms:
    """Numbers drawn by lot and never stored, so that no name can be tried against them."""

    def __init__(self, connection: Connection) -> None:
        signers = connection.sql(_SIGNERS).fetchall()
        others = connection.sql(_OTHER_NAMES).fetchall()
        numbers = _drawn_numbers(len(signers) + len(others))
        self._by_name = {name: f"{label} {next(numbers)}" for name, label, _ in signers}
        for name, _, spellings in signers:
            for spelling in spellings or ():
                self._by_name.setdefault(spelling, self._by_name[name])
        for text, label in others:
            name = _ADDRESS.sub("", text).strip() or text
            pseudonym = self._by_name.setdefault(name, f"{label} {next(numbers)}")
            self._by_name.setdefault(text, pseudonym)
        self._by_first_word = defaultdict(list)
        for name in sorted(self._by_name, key=len, reverse=True):
            if first_word := _WORD.match(name):
                self._by_first_word[first_word.group()].append(name)

    def of(self, name: str | None) -> str | None:
        return self._by_name.get(name or "")

    def reword(self, sentence: str | None) -> str | None:
        """Replace each known name, the longest where several start at one word."""
        if sentence is None:
            return None
        pieces, position = [], 0
        for word in _WORD.finditer(sentence):
            for name in self._by_first_word.get(word.group(), ()):
                if word.start() >= position and sentence.startswith(name, word.start()):
                    pieces += [sentence[position : word.start()], self._by_name[name]]
                    position = word.start() + len(name)
        return "".join([*pieces, sentence[position:]])


def _drawn_numbers(count: int) -> Iterator[int]:
    return iter(SystemRandom().sample(range(1, count + 1), count))
