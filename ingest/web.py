"""GET requests to one service, with retries and time-outs."""

from http import HTTPStatus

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
_TRANSIENT_STATUSES = (429, 500, 502, 503, 504)
# So many in a row mean that the service is down, and every other request would wait in vain.
FAILURES_OF_AN_OUTAGE = 5


class FetchError(UserError):
    """No usable answer, which says nothing about whether the thing exists."""


class TransientError(FetchError):
    """The service was busy, down or out of reach on every try."""


class _BrokenOffError(TransientError):
    """An answer began well and ended early."""


class _Retry(Retry):
    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        # Launchpad answers every slow query with a fixed 15 minutes, which makes it no quicker.
        if response.status == 503 and "X-Lazr-OopsId" in response.headers:
            return None
        try:
            seconds = super().get_retry_after(response)
        except InvalidHeader:
            return None
        if seconds and seconds > _SILENT_WAIT_SECONDS:
            note(f"The server answered {response.status} and asks for a wait: {seconds:.0f} s.")
        return seconds


class Client:
    def __init__(self, headers: dict[str, str]) -> None:
        self._sessions = {count: _session(count, headers) for count in (_RETRIES, _HASTY_RETRIES)}

    def get(
        self, url: str, limit_bytes: int = MAX_UNPACKED_BYTES, *, hasty: bool = False
    ) -> bytes | None:
        """The body, or None if the server says that there is no such thing.

        `hasty` gives up early, for a caller that has a smaller request to try.
        """
        count = _HASTY_RETRIES if hasty else _RETRIES
        retry = _retry(count)
        # A session's own retries end once the headers have come.
        for _ in range(count):
            try:
                return _download(self._sessions[count], url, limit_bytes)
            except _BrokenOffError:
                retry = retry.increment()
                retry.sleep()
        return _download(self._sessions[count], url, limit_bytes)


def _retry(count: int) -> Retry:
    return _Retry(
        total=count,
        backoff_factor=0.5,
        status_forcelist=_TRANSIENT_STATUSES,
        raise_on_status=False,
        retry_after_max=900,
    )


def _session(retries: int, headers: dict[str, str]) -> requests.Session:
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=_retry(retries)))
    agent = f"distrocast (bug and developer forecasts) python-requests/{requests.__version__}"
    session.headers.update({"User-Agent": agent, **headers})
    return session


def _download(session: requests.Session, url: str, limit_bytes: int) -> bytes | None:
    body, status = bytearray(), None
    try:
        with session.get(url, timeout=TIMEOUT_SECONDS, stream=True) as response:
            status = response.status_code
            for chunk in response.iter_content(MIB):
                body += chunk
                if len(body) > limit_bytes:
                    raise FetchError(f"{url} is larger than {limit_bytes // MIB} MiB.")
    # A redirect to a malformed address raises a plain ValueError.
    except (requests.RequestException, ValueError) as error:
        if status == HTTPStatus.OK:
            raise _BrokenOffError(f"{url} broke off: {error}") from error
        raise TransientError(f"{url} cannot be fetched: {error}") from error
    if status == HTTPStatus.OK:
        return bytes(body)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return None
    # Launchpad names a refused parameter in plain text.
    detail = f": {body[:300].decode(errors='replace')}" if status == HTTPStatus.BAD_REQUEST else "."
    kind = TransientError if status in _TRANSIENT_STATUSES else FetchError
    raise kind(f"{url} answered {status} {response.reason}{detail}")
