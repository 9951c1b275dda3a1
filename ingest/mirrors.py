"""Copies a release's indices from an apt mirror into the cache, in the mirror's own layout."""

from collections.abc import Sequence
from pathlib import Path

from ingest.cache import store
from ingest.suites import (
    FLAT_FILES,
    INDEX_SUFFIXES,
    RELEASE_FILES,
    Suite,
    parse_suite,
    sources_index,
)
from ingest.web import Client, FetchError
from warehouse.errors import UserError
from warehouse.terminal import note

_SMALLEST_FIRST = (".xz", ".bz2", ".gz", "")


class NoIndexError(UserError):
    """A mirror has a release's Release file, but not its packages."""


def copy_release(
    url: str, copy: Path, name: str, components: Sequence[str], architecture: str
) -> bool:
    """False if the mirror does not have the release."""
    # Checksums are of the files as they are stored.
    client = Client({"Accept-Encoding": "identity"})
    base, folder = f"{url}/dists/{name}", copy / "dists" / name
    answers = (client.get(f"{base}/{file}") for file in RELEASE_FILES)
    content = next((answer for answer in answers if answer is not None), None)
    if content is None:
        return False
    try:
        suite = parse_suite(content, folder / "Release", name)
    except UserError as error:
        raise UserError(str(error).replace(str(folder), base)) from error
    # Each file comes after those that it vouches for, so that --offline never reads half a copy.
    for component in components:
        packages, *others = suite.package_indices(component, architecture)
        for index in (sources_index(component), *others):
            _copy_index(client, base, suite, index)
        if not _copy_index(client, base, suite, packages):
            raise NoIndexError(suite.absence(f"{base}/{packages}"))
    store(suite.path, content)
    return True


def is_flat(url: str) -> bool:
    client = Client({})
    try:
        return any(client.get(f"{url}/{file}", hasty=True) for file in FLAT_FILES)
    except FetchError:
        return False


def _copy_index(client: Client, base: str, suite: Suite, index: str) -> bool:
    paths = {index + suffix: suite.path.parent / (index + suffix) for suffix in INDEX_SUFFIXES}
    held = [name for name, path in paths.items() if path.is_file()]
    if held and held[0] in suite.digests and suite.matches(held[0], paths[held[0]].read_bytes()):
        return True
    # The old copy stays until the mirror has answered, so an outage does not spoil --offline.
    fetched = _fetch_index(client, base, suite, index)
    for path in paths.values():
        path.unlink(missing_ok=True)
    if fetched:
        name, content = fetched
        store(paths[name], content)
    return fetched is not None


def _fetch_index(client: Client, base: str, suite: Suite, index: str) -> tuple[str, bytes] | None:
    damaged: list[str] = []
    for name in (index + suffix for suffix in _SMALLEST_FIRST):
        is_listed = name in suite.digests or not suite.digests
        # A mirror need not serve every form that it lists.
        if not is_listed or (content := client.get(f"{base}/{name}")) is None:
            continue
        if not suite.matches(name, content) and (by_hash := suite.by_hash(name)):
            content = client.get(f"{base}/{by_hash}") or content
        if suite.matches(name, content):
            if damaged:
                note(f"{', '.join(damaged)}: wrong checksum, so {name} is read instead.")
            return name, content
        damaged.append(f"{base}/{name}")
    if damaged:
        raise suite.mismatch(damaged[0])
    return None
