"""This project's code, and the other checkout or commit that it is compared with."""

import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import Usage, output_of, timed_command
from warehouse.paths import DATABASE_VARIABLE

_PACKAGES = ("distrocast", "ingest", "ml", "warehouse")


@dataclass(frozen=True)
class Checkout:
    name: str
    directory: Path

    def compile(self) -> None:
        """Or commands would be timed with the compiling, which an installed copy has done."""
        output_of(sys.executable, "-m", "compileall", *(self.directory / p for p in _PACKAGES))

    def run(self, database: Path, *arguments: object) -> Usage:
        """With this Python's libraries, so that only the project's code differs."""
        variables = {DATABASE_VARIABLE: str(database), "PYTHONPATH": str(self.directory)}
        words = (each(database) if callable(each) else each for each in arguments)
        return timed_command(*words, directory=self.directory, variables=variables)


OURS = Checkout("ours", Path(__file__).resolve().parent.parent)


def other_checkout(name: str, scratch: Path) -> Checkout:
    """`name` is a folder, or else a commit of this repository."""
    if Path(name).is_dir():
        return Checkout(Path(name).resolve().name, Path(name).resolve())
    directory = scratch / "checkout"
    commit_id = output_of("git", "-C", OURS.directory, "rev-parse", f"{name}^{{commit}}")
    output_of("git", "clone", "--quiet", "--shared", "--no-checkout", OURS.directory, directory)
    output_of("git", "-C", directory, "checkout", "--quiet", commit_id)
    return Checkout(name, directory)
