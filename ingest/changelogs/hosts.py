"""Fetches one version's changelog into the cache, from a changelog host or from Launchpad."""

import json
import re
import time
from abc import ABC, abstractmethod
from itertools import product
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from ingest.addresses import on_host_of
from ingest.cache import Cache, safe_name, store, store_packed
from ingest.changelogs.files import MAX_CHANGELOG_BYTES
from ingest.changelogs.shipped import Shipped
from ingest.web import FAILURES_OF_AN_OUTAGE, Client, FetchError

_COUNTERPARTS = {
    "main": "universe",
    "universe": "main",
    "restricted": "multiverse",
    "multiverse": "restricted",
}
_PLACEHOLDER = "@CHANGEPATH@"
_EPOCH = re.compile(r"^\d+:")
# A host fills in a new release's changelogs over time, so an absence is not believed for ever.
_ABSENCE_SECONDS = 30 * 86_400


class Host(ABC):
    def __init__(self, url: str, cache: Cache, client: Client | None = None) -> None:
        self._url = url
        self._cache = cache
        self._client = client or Client({})
        self._failures_in_a_row = 0

    def cached(self, shipped: Shipped) -> Path | None:
        path = self._path(shipped, "gz")
        return path if path.is_file() else None

    def fetch(self, shipped: Shipped) -> Path | None:
        """The cached file, or None if the host says that it has none."""
        if path := self.cached(shipped):
            return path
        absence = self._path(shipped, "absent")
        if absence.is_file() and (
            self._cache.offline or time.time() - absence.stat().st_mtime < _ABSENCE_SECONDS
        ):
            return None
        if self._cache.offline or self._failures_in_a_row >= FAILURES_OF_AN_OUTAGE:
            cause = "--offline is set" if self._cache.offline else f"{self._url} keeps failing"
            raise FetchError(f"{shipped.package} {shipped.version} is not cached, and {cause}.")
        try:
            content = self._download(shipped)
        except FetchError:
            self._failures_in_a_row += 1
            raise
        self._failures_in_a_row = 0
        if content:
            store_packed(self._path(shipped, "gz"), content)
        else:
            store(absence, b"")
        return self.cached(shipped)

    def forget_absences(self) -> None:
        for path in self._cache.folder("changelogs", self._url).glob("*/*.absent"):
            path.unlink()

    @abstractmethod
    def _download(self, shipped: Shipped) -> bytes | None: ...

    def _get_changelog(self, url: str) -> bytes | None:
        content = self._client.get(url, MAX_CHANGELOG_BYTES)
        # A proxy's or a portal's page may come with status 200.
        if content and content.lstrip().startswith(b"<"):
            raise FetchError(f"{url} answered with a web page, not a changelog.")
        return content

    def _path(self, shipped: Shipped, suffix: str) -> Path:
        folder = self._cache.folder("changelogs", self._url) / safe_name(shipped.package)
        return folder / f"{safe_name(shipped.version)}.{suffix}"


class PoolHost(Host):
    """Laid out as apt expects it."""

    def __init__(self, url: str, cache: Cache) -> None:
        super().__init__(url, cache)
        # Ubuntu's host keeps pool/ in /changelogs, and a copy may keep it at the top.
        roots = [url.removesuffix("/pool")] if urlsplit(url).path else [url, f"{url}/changelogs"]
        self._patterns = (
            [url]
            if _PLACEHOLDER in url
            else [f"{root}/pool/{_PLACEHOLDER}/changelog" for root in roots]
        )

    def _download(self, shipped: Shipped) -> bytes | None:
        components = shipped.components
        if "/pool/" in self._patterns[0]:
            # Ubuntu promotes and demotes sources, also from components that are not loaded.
            components = [*components, *(_COUNTERPARTS.get(name, name) for name in components)]
        name = shipped.package
        prefix = name[:4] if name.startswith("lib") else name[0]
        for component, pattern in product(dict.fromkeys(components), self._patterns):
            parts = (component, prefix, name, f"{name}_{_EPOCH.sub('', shipped.version)}")
            path = "/".join(quote(part, safe="") for part in parts)
            if content := self._get_changelog(pattern.replace(_PLACEHOLDER, path)):
                self._patterns = [pattern]
                return content
        return None


class LaunchpadHost(Host):
    """Three requests for each changelog, so only a fallback."""

    def __init__(self, url: str, cache: Cache) -> None:
        client = Client({"Accept": "application/json, */*;q=0.1"}, is_paced=True)
        super().__init__(url, cache, client)
        # Launchpad bans heavy clients.
        self._turn = Lock()

    def _download(self, shipped: Shipped) -> bytes | None:
        query = {
            "ws.op": "getPublishedSources",
            # Launchpad reads each value as JSON first, which would make 1.1 of a bare 1.10.
            "source_name": json.dumps(shipped.package),
            "version": json.dumps(shipped.version),
            "exact_match": "true",
        }
        url = f"{self._url}/ubuntu/+archive/primary?{urlencode(query)}"
        with self._turn:
            try:
                # Every publication of a version has the same changelog.
                publications = self._get_json(url)["entries"]
                link = publications and self._get_json(
                    on_host_of(self._url, publications[0]["self_link"]) + "?ws.op=changelogUrl"
                )
                if link and not isinstance(link, str):
                    raise TypeError("changelogUrl is not text")
            except (ValueError, LookupError, TypeError) as error:
                raise FetchError(f"{url} does not list publications: {error!r}") from error
            return self._get_changelog(link) if link else None

    def _get_json(self, url: str) -> Any:
        content = self._client.get(url)
        # An unknown version gives an empty list, so a 404 means a wrong address.
        if content is None:
            raise FetchError(f"{url} does not exist. Check --launchpad-url.")
        return json.loads(content)
