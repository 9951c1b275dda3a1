"""Reads which package folders each commit changed."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from ingest.git.layout import Layout
from ingest.git.repository import GitError, Repository, process_count
from ingest.git.trees import FOLDER_MODES, path_text
from ingest.landing import Load
from warehouse.terminal import progress_bar

_COMMITS_PER_CALL = 5000
# Enough to recognise a folder that moved.
_MAX_FILE_IDS = 20


@dataclass(slots=True)
class Change:
    commit_id: str
    folder: str
    # Of the recipe, or of the folder where the layout has none. Both are None if it is unchanged.
    old_id: str | None = None
    new_id: str | None = None
    other_file_count: int = 0
    # Of the other files that were added or deleted.
    file_ids: list[str] = field(default_factory=list)

    def row(self) -> tuple[object, ...]:
        return (
            self.commit_id,
            self.folder,
            self.old_id,
            self.new_id,
            self.other_file_count,
            self.file_ids,
        )


@contextmanager
def comparing(
    repository: Repository, layout: Layout, commit_ids: list[str]
) -> Iterator[Callable[[Load], list[str]]]:
    """Git starts at once, and leaves this process free for other work.

    Yields a function that lands the changes, and returns the commits that a missing tree hides.
    """
    starts = range(0, len(commit_ids), _COMMITS_PER_CALL)
    batches = [commit_ids[start : start + _COMMITS_PER_CALL] for start in starts]

    def land(load: Load) -> list[str]:
        unread_ids: list[str] = []
        with progress_bar("Reading commits") as report:
            for start, (output, failed_ids) in zip(starts, results, strict=True):
                report(start, len(commit_ids))
                load.add_rows("git_changes", [change.row() for change in _parse(output, layout)])
                unread_ids += failed_ids
        return unread_ids

    pool = ThreadPoolExecutor(process_count())
    try:
        results = pool.map(partial(_compare, repository, layout), batches)
        yield land
    finally:
        pool.shutdown(cancel_futures=True)


def _compare(
    repository: Repository, layout: Layout, commit_ids: list[str]
) -> tuple[bytes, list[str]]:
    """Git stops at a missing tree, so it is started again after that commit."""
    options = ("--stdin", "--always", "--root", "--no-renames", "-z")
    output = b""
    failed_ids: list[str] = []
    while commit_ids:
        try:
            depth = "-r" if layout.recipe else "-t"
            return output + repository.run(
                "diff-tree", *options, depth, lines=commit_ids
            ), failed_ids
        except GitError as error:
            output += error.output
            written = set(error.output.split(b"\0"))
            left = [commit_id for commit_id in commit_ids if commit_id.encode() not in written]
            # A clone without trees would otherwise start git once for each commit.
            treeless = repository.without_trees(left)
            failed_ids += [c for c in left if c in treeless or c == left[0]]
            commit_ids = [c for c in left[1:] if c not in treeless]
    return output, failed_ids


def _parse(output: bytes, layout: Layout) -> Iterator[Change]:
    cells = iter(path_text(output).split("\0"))
    split_path, recipe = layout.paths.match, layout.recipe or None
    commit_id = ""
    found: dict[str, Change] = {}
    for cell in cells:
        if not cell.startswith(":"):
            yield from found.values()
            commit_id, found = cell, {}
            continue
        if not (match := split_path(next(cells))):
            continue
        folder, rest = match.groups()
        old_mode, new_mode, old_id, new_id, status = cell[1:].split(" ")
        is_folder = old_mode in FOLDER_MODES or new_mode in FOLDER_MODES
        if rest is None and (recipe or not is_folder):
            continue
        change = found.get(folder) or found.setdefault(folder, Change(commit_id, folder))
        if rest == recipe:
            change.old_id = None if status == "A" else old_id
            change.new_id = None if status == "D" else new_id
        elif not is_folder:
            change.other_file_count += 1
            if status in "AD" and len(change.file_ids) < _MAX_FILE_IDS:
                change.file_ids.append(new_id if status == "A" else old_id)
    yield from found.values()
