"""Lists the packages that a commit holds, and recognises a layout by them."""

from pathlib import PurePosixPath
from typing import NamedTuple

from ingest.git.layout import BUILT_IN, Layout, read_layout
from ingest.git.repository import Repository
from warehouse.errors import UserError

# A tree, and a submodule.
FOLDER_MODES = ("040000", "160000")
_LINK_MODE = "120000"


class Entry(NamedTuple):
    folder: str
    recipe_id: str | None
    # For a link that stands beside the folders: the name of the one that it points to.
    link_target: str | None


def path_text(output: bytes) -> str:
    """Names that are not UTF-8 must stay apart, so their bytes are spelled out."""
    return output.decode(errors="backslashreplace")


def list_packages(repository: Repository, layout: Layout, commit_id: str) -> list[Entry]:
    entries, links = _find(_list(repository, commit_id), layout)
    targets = dict(repository.blobs(sorted(set(links.values()))))
    return entries + [
        Entry(folder, None, PurePosixPath(path_text(target)).name)
        for folder, blob_id in links.items()
        if (target := targets[blob_id])
    ]


def recognise_layout(repository: Repository, commit_id: str) -> Layout:
    """The built-in layout that finds the most recipes."""
    lines = _list(repository, commit_id)
    layouts = [read_layout(path) for path in BUILT_IN.values()]
    count, layout = max(((len(_find(lines, one)[0]), one) for one in layouts), key=lambda x: x[0])
    if not count:
        known = ", ".join(f"{one.packages[-1]}/{one.recipe}" for one in layouts)
        raise UserError(
            f"{repository.path} has no known layout ({known}). Name its package folders, as in "
            "--packages 'package/*', or describe its recipes with --layout FILE."
        )
    return layout


def _list(repository: Repository, commit_id: str) -> list[str]:
    return path_text(repository.run("ls-tree", "-r", "-t", "-z", commit_id)).split("\0")[:-1]


def _find(lines: list[str], layout: Layout) -> tuple[list[Entry], dict[str, str]]:
    entries, links = [], {}
    for line in lines:
        is_link = line.startswith(_LINK_MODE)
        is_wanted = line.endswith(layout.recipe) and line.startswith(FOLDER_MODES) != bool(
            layout.recipe
        )
        if not (is_link or is_wanted):
            continue
        head, _, path = line.partition("\t")
        if match := layout.paths.match(path):
            object_id = head.rpartition(" ")[2]
            if is_link and match[2] is None:
                links[match[1]] = object_id
            elif match[2] == (layout.recipe or None):
                entries.append(Entry(match[1], object_id if layout.recipe else None, None))
    return entries, links
