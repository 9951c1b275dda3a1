"""Reads who made each commit, when, and what its message cites."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ingest.git.repository import Repository

_FIELDS = ("%H", "%P", "%an", "%ae", "%at", "%cn", "%ce", "%ct", "%B")
_CVE = re.compile(r"CVE-[0-9]{4}-[0-9]{4,}", re.IGNORECASE)
_CO_AUTHOR = re.compile(r"\nco-authored-by:[ \t]*+([^\n]*\S)", re.IGNORECASE)
_SIGNATURE = re.compile(r"([^<>\n]*)<([^<>\n]*)>")
_MAX_SUBJECT_LENGTH = 200
# The year 3000. A commit can hold any number as its date.
_MAX_SECONDS = 32_503_680_000


class Commit(NamedTuple):
    commit_id: str
    parent_ids: list[str]
    # As `Name <address>`.
    author: str
    authored_seconds: int | None
    committer: str
    committed_seconds: int | None
    subject: str
    co_authors: list[str]
    ticket_ids: list[str]
    cve_ids: list[str]


def read_commits(repository: Repository, revisions: list[str], tickets: str) -> list[Commit]:
    """Git converts a message from the encoding that its commit declares."""
    pattern = re.compile(tickets, re.IGNORECASE | re.MULTILINE)
    log = repository.run("log", "-z", "--format=" + "%x00".join(_FIELDS), *revisions, "--")
    cells = iter(log.decode(errors="replace").split("\0"))
    return [_commit(row, pattern) for row in zip(*[cells] * len(_FIELDS), strict=False)]


def _commit(row: tuple[str, ...], tickets: re.Pattern[str]) -> Commit:
    commit_id, parents, name, email, authored, by_name, by_email, committed, message = row
    subject, _, body = message.strip().partition("\n")
    return Commit(
        commit_id,
        parents.split(),
        f"{name} <{email}>",
        _seconds(authored),
        f"{by_name} <{by_email}>",
        _seconds(committed),
        subject[:_MAX_SUBJECT_LENGTH],
        _CO_AUTHOR.findall(message) if body else [],
        sorted({match[1] for match in tickets.finditer(message) if match[1]}),
        sorted(set(map(str.upper, _CVE.findall(message)))),
    )


def _seconds(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 12 and int(text) < _MAX_SECONDS else None


def mapped_signatures(
    repository: Repository, tip_id: str, signatures: Iterable[str]
) -> list[tuple[str, str]]:
    """The signatures that the tip's .mailmap changes, each with what it becomes."""
    asked = sorted(filter(_SIGNATURE.fullmatch, signatures))
    setting = f"mailmap.blob={tip_id}:.mailmap"
    answers = repository.run("-c", setting, "check-mailmap", "--stdin", lines=asked)
    pairs = zip(asked, answers.decode(errors="replace").split("\n"), strict=False)
    return [(old, new) for old, new in pairs if old.strip() != new]
