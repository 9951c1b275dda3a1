"""Follows links as a system would see them from inside, and never out of its root."""

from pathlib import Path, PurePosixPath

# Linux gives up at the same number.
_MAX_LINKS = 40


def find_file(root: Path, relative_path: str) -> Path | None:
    """The regular file that a path leads to, or None if it dangles, loops or leaves the root."""
    path = find_path(root, relative_path)
    return path if path and path.is_file() else None


def find_path(root: Path, relative_path: str) -> Path | None:
    """Where a path leads, whether or not anything is there."""
    remaining = list(PurePosixPath(relative_path).parts)
    current = root
    links = 0
    while remaining:
        part = remaining.pop(0)
        if part.startswith("/"):
            current = root
        elif part == "..":
            if current == root and root != root.parent:
                return None
            current = current.parent
        elif (current / part).is_symlink():
            links += 1
            if links > _MAX_LINKS:
                return None
            remaining[:0] = (current / part).readlink().parts
        else:
            current /= part
    return current
