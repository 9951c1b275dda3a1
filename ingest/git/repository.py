"""Calls git on a clone that nobody has vetted.

A clone's config can name programs for git to run and hosts to fetch from, in more ways than a list
of overrides would keep up with. So git never opens the clone. It opens an empty repository of ours
that borrows the clone's objects and refs, and has no remote, hook, index or work tree.
"""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from ingest.files import MIB
from warehouse.errors import UserError

MAX_BLOB_BYTES = MIB
# Each git process maps the whole pack and keeps its own cache of objects.
_MAX_PROCESSES = 4
_BORROWED = ("objects", "refs", "packed-refs", "reftable", "shallow")
# These say how objects and refs are stored, and name no program.
_STORAGE_SETTINGS = {"objectformat": ("sha256",), "refstorage": ("reftable",)}


class GitError(UserError):
    """Git stopped. `output` is what it had written by then."""

    def __init__(self, message: str, output: bytes) -> None:
        super().__init__(message)
        self.output = output


class Repository:
    def __init__(self, path: Path, stand_in: Path) -> None:
        self.path = path
        self._stand_in = stand_in
        self._own, self._common = _find_git_directories(path)
        self._git = shutil.which("git") or ""
        if not self._git:
            raise UserError("The git source needs the program `git`, which is not on the PATH.")
        # Nothing is inherited, as GIT_* variables and the user's config can name programs too.
        self._environment = {
            "GIT_DIR": str(stand_in),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ATTR_NOSYSTEM": "1",
            "GIT_NO_REPLACE_OBJECTS": "1",
            "GIT_ALLOW_PROTOCOL": "",
            "LC_ALL": "C",
            # Or git writes to a pipe once for each commit.
            "GIT_FLUSH": "0",
        } | {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
        self._borrow()

    def _borrow(self) -> None:
        config = "[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\n"
        for name, allowed in _STORAGE_SETTINGS.items():
            if (value := self.setting(f"extensions.{name}")) in allowed:
                config += f"{name} = {value}\n"
        (self._stand_in / "config").write_text(config, encoding="utf-8")
        (self._stand_in / "HEAD").write_bytes(_first_line(self._own / "HEAD"))
        for name in _BORROWED:
            if (self._common / name).exists():
                (self._stand_in / name).symlink_to(self._common / name)
        # Archives drop an empty folder, and git wants this one.
        (self._stand_in / "refs").mkdir(exist_ok=True)

    def setting(self, name: str) -> str | None:
        """One value of the clone's config, read as plain data."""
        config = self._common / "config"
        if not config.is_file():
            return None
        arguments = ("--file", str(config), "--no-includes", "--default", "", "--get", name)
        return self.run("config", *arguments).decode(errors="replace").strip() or None

    def run(self, *arguments: str, lines: Iterable[str] = ()) -> bytes:
        with _as_input(lines) as given:
            result = subprocess.run(
                [self._git, *arguments],
                stdin=given,
                capture_output=True,
                cwd=self._stand_in,
                env=self._environment,
                pipesize=MIB,
            )
        if result.returncode:
            cause = " ".join(result.stderr.decode(errors="replace").strip().splitlines()[-2:])
            raise GitError(f"{self.path}: git cannot read it: {cause}", result.stdout)
        return result.stdout

    def commit_id(self, ref: str) -> str | None:
        try:
            found = self.run("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
        except GitError:
            return None
        return found.decode().strip() if found.strip().isalnum() else None

    def is_ancestor(self, commit_id: str, of: str) -> bool:
        try:
            self.run("merge-base", "--is-ancestor", commit_id, of)
        except GitError:
            return False
        return True

    def cut_ids(self) -> list[str]:
        """The commits whose parents a shallow clone lacks."""
        path = self._common / "shallow"
        listed = sorted(path.read_text("ascii", "replace").split()) if path.is_file() else []
        # Git lists the very first commit too, if the depth happens to reach it.
        return [
            commit_id
            for commit_id, content in self.blobs(listed)
            if content is None or b"\nparent " in content.partition(b"\nauthor ")[0]
        ]

    def without_trees(self, commit_ids: list[str]) -> set[str]:
        trees = (f"{commit_id}^{{tree}}" for commit_id in commit_ids)
        answers = self.run("cat-file", "--batch-check", "--buffer", lines=trees).splitlines()
        pairs = zip(commit_ids, answers, strict=True)
        return {commit_id for commit_id, answer in pairs if answer.endswith(b"missing")}

    def blobs(self, blob_ids: list[str]) -> Iterator[tuple[str, bytes | None]]:
        """Each blob in turn, or None if the clone lacks it or it is too large for a recipe."""
        with (
            _as_input(blob_ids) as wanted,
            subprocess.Popen(
                [self._git, "cat-file", "--batch=%(objectsize)", "--buffer"],
                stdin=wanted,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self._stand_in,
                env=self._environment,
                bufsize=MIB,
                pipesize=MIB,
            ) as process,
        ):
            assert process.stdout
            for blob_id in blob_ids:
                header = process.stdout.readline().strip()
                if not header:
                    raise UserError(
                        f"{self.path}: the object {blob_id} is damaged. See `git fsck`."
                    )
                if not header.isdigit():
                    yield blob_id, None
                elif (size := int(header)) <= MAX_BLOB_BYTES:
                    yield blob_id, process.stdout.read(size + 1)[:-1]
                else:
                    for left in range(size + 1, 0, -MIB):
                        process.stdout.read(min(left, MIB))
                    yield blob_id, None


@contextmanager
def _as_input(lines: Iterable[str]) -> Iterator[IO[bytes]]:
    """A file, because git would wait on a pipe whenever Python is busy."""
    with TemporaryFile() as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
        file.seek(0)
        yield file


def process_count() -> int:
    return min(os.cpu_count() or 1, _MAX_PROCESSES)


@contextmanager
def open_repository(path: Path) -> Iterator[Repository]:
    with TemporaryDirectory(prefix="distrocast-git-") as stand_in:
        yield Repository(path, Path(stand_in))


def _find_git_directories(path: Path) -> tuple[Path, Path]:
    """Where HEAD is, and where the objects are. They differ for a linked work tree."""
    own = path / ".git" if (path / ".git").exists() else path
    if own.is_file():
        own = own.parent / os.fsdecode(_first_line(own).removeprefix(b"gitdir:").strip())
    common = own / os.fsdecode(_first_line(own / "commondir").strip())
    if not ((own / "HEAD").is_file() and (common / "objects").is_dir()):
        raise UserError(
            f"{path} is not a git repository. Give the top folder of a local clone, bare or not."
        )
    return own, common


def _first_line(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.readline(4096).replace(b"\0", b"")
