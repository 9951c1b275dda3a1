"""GET requests to one service, with retries and time-outs."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from io import BytesIO
from time import monotonic, sleep
from typing import BinaryIO
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader

from ingest.files import MAX_UNPACKED_BYTES, MIB
from warehouse.errors import UserError
from warehouse.terminal import note

# To connect, and between two pieces of an answer.
TIMEOUT_SECONDS = (15, 120)
# With the back-off below they wait 0, 1, 2, 4, 8 and 16 seconds, as Launchpad's own client does.
_RETRIES = 6
_HASTY_RETRIES = 2
# A longer wait looks like a hang.
_SILENT_WAIT_SECONDS = 30
_TRANSIENT_STATUSES = (500, 502, 503, 504)
# Launchpad's blocks last about a minute, and mostly come with no Retry-After.
_BLOCK_SECONDS = 60
_BLOCK_RETRIES = 10
# Between a paced client's requests. Each 429 adds the first to the pause, up to the second.
_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1, 5
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
# So many in a row mean that the service is down, and every other request would wait in vain.
FAILURES_OF_AN_OUTAGE = 5


class FetchError(UserError):
    """No usable answer, which says nothing about whether the thing exists."""


class TransientError(FetchError):
    """The service was busy, down or out of reach on every try."""


class _BrokenOffError(TransientError):
    """An answer began well and ended early."""


class BlockedError(FetchError):
    """The service has had too many requests. A smaller request would be one more."""

    def __init__(self, url: str, seconds: float | None) -> None:
        super().__init__(f"{url} answered 429 Too Many Requests.")
        self.seconds = seconds or _BLOCK_SECONDS


class _Retry(Retry):
    # The client itself waits out a 429.
    RETRY_AFTER_STATUS_CODES = frozenset([503])

    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        # Launchpad answers every slow query with a fixed 15 minutes, which makes it no quicker.
        if response.status == 503 and "X-Lazr-OopsId" in response.headers:
            return None
        seconds = _asked_wait(response.headers.get("Retry-After"))
        if seconds and seconds > _SILENT_WAIT_SECONDS:
            note(f"The server answered {response.status} and asks for a wait: {seconds:.0f} s.")
        return seconds


class Client:
    def __init__(self, headers: dict[str, str], *, is_paced: bool = False) -> None:
        """`is_paced` is for a service that bans heavy clients, which must be asked in turn."""
        self._sessions = {count: _session(count, headers) for count in (_RETRIES, _HASTY_RETRIES)}
        self._is_paced = is_paced
        self._block_count = 0
        self._asked_at = float("-inf")

    def get(
        self, url: str, limit_bytes: int = MAX_UNPACKED_BYTES, *, hasty: bool = False
    ) -> bytes | None:
        """The body, or None if the server says that there is no such thing.

        `hasty` gives up early, for a caller that has a smaller request to try.
        """
        body = BytesIO()
        response = self.save(url, body, limit_bytes, hasty=hasty)
        return None if response is None else body.getvalue()

    def save(
        self, url: str, file: BinaryIO, limit_bytes: int, *, hasty: bool = False
    ) -> requests.Response | None:
        """As `get`, but the body goes to a file as it comes."""
        count = _HASTY_RETRIES if hasty else _RETRIES
        download = partial(_download, self._sessions[count], url, file, limit_bytes)
        retry = _retry(count)
        # A session's own retries end once the headers have come.
        for _ in range(count):
            try:
                return self._politely(url, download)
            except _BrokenOffError:
                retry = retry.increment()
                retry.sleep()
        return self._politely(url, download)

    def _politely(
        self, url: str, download: Callable[[], requests.Response | None]
    ) -> requests.Response | None:
        if self._is_paced:
            steps = self._block_count + (urlsplit(url).hostname not in _THIS_MACHINE)
            pause = min(steps * _PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
            if (left := self._asked_at + pause - monotonic()) > 0:
                sleep(left)
        try:
            for _ in range(_BLOCK_RETRIES):
                try:
                    return download()
                except BlockedError as block:
                    self._block_count += 1
                    if block.seconds > _SILENT_WAIT_SECONDS:
                        note(f"The server answered 429 and asks for a wait: {block.seconds:.0f} s.")
                    sleep(block.seconds)
            return download()
        finally:
            self._asked_at = monotonic()


def _asked_wait(header: str | None) -> float | None:
    try:
        return Retry(retry_after_max=900).parse_retry_after(header or "")
    except InvalidHeader:
        return None


def _retry(count: int) -> Retry:
    return _Retry(
        total=count,
        backoff_factor=0.5,
        status_forcelist=_TRANSIENT_STATUSES,
        raise_on_status=False,
    )


def _session(retries: int, headers: dict[str, str]) -> requests.Session:
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=_retry(retries)))
    agent = f"distrocast (bug and developer forecasts) python-requests/{requests.__version__}"
    session.headers.update({"User-Agent": agent, **headers})
    return session


def _download(
    session: requests.Session, url: str, file: BinaryIO, limit_bytes: int
) -> requests.Response | None:
    status = None
    file.seek(0)
    file.truncate()
    try:
        with session.get(url, timeout=TIMEOUT_SECONDS, stream=True) as response:
            status = response.status_code
            chunks = response.iter_content(MIB)
            refusal = b"" if status == HTTPStatus.OK else next(chunks, b"")
            for chunk in chunks:
                file.write(chunk)
                if file.tell() > limit_bytes:
                    raise FetchError(f"{url} is larger than {limit_bytes // MIB} MiB.")
    # A redirect to a malformed address raises a plain ValueError.
    except (requests.RequestException, ValueError) as error:
        if status == HTTPStatus.OK:
            raise _BrokenOffError(f"{url} broke off: {error}") from error
        raise TransientError(f"{url} cannot be fetched: {error}") from error
    if status in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
        return response
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return None
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise BlockedError(url, _asked_wait(response.headers.get("Retry-After")))
    # Launchpad names a refused parameter in plain text.
    is_explained = status == HTTPStatus.BAD_REQUEST
    detail = f": {refusal[:300].decode(errors='replace')}" if is_explained else "."
    kind = TransientError if status in _TRANSIENT_STATUSES else FetchError
    raise kind(f"{url} answered {status} {response.reason}{detail}")
