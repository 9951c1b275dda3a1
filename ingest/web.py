"""GET requests to one service, with retries and time-outs."""

from http import HTTPStatus

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry

from ingest.files import MAX_UNPACKED_BYTES, MIB
from warehouse.errors import UserError

# To connect, and between two pieces of an answer.
TIMEOUT_SECONDS = (15, 120)
# With the back-off below they wait 0, 1, 2, 4, 8 and 16 seconds, as Launchpad's own client does.
_RETRIES = 6
_HASTY_RETRIES = 2
_TRANSIENT_STATUSES = (429, 500, 502, 503, 504)
# So many in a row mean that the service is down, and every other request would wait in vain.
FAILURES_OF_AN_OUTAGE = 5


class FetchError(UserError):
    """No usable answer, which says nothing about whether the thing exists."""


class TransientError(FetchError):
    """The service was busy, down or out of reach on every try."""


class _Retry(Retry):
    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        # Launchpad answers every slow query with a fixed 15 minutes, which makes it no quicker.
        is_slow_query = response.status == 503 and "X-Lazr-OopsId" in response.headers
        return None if is_slow_query else super().get_retry_after(response)


class Client:
    def __init__(self, headers: dict[str, str]) -> None:
        self._patient = _session(_RETRIES, headers)
        self._hasty = _session(_HASTY_RETRIES, headers)

    def get(
        self, url: str, limit_bytes: int = MAX_UNPACKED_BYTES, *, hasty: bool = False
    ) -> bytes | None:
        """The body, or None if the server says that there is no such thing.

        `hasty` gives up early, for a caller that has a smaller request to try.
        """
        return _download(self._hasty if hasty else self._patient, url, limit_bytes)


def _session(retries: int, headers: dict[str, str]) -> requests.Session:
    retry = _Retry(
        total=retries,
        backoff_factor=0.5,
        status_forcelist=_TRANSIENT_STATUSES,
        raise_on_status=False,
        retry_after_max=900,
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    agent = f"distrocast (bug and developer forecasts) python-requests/{requests.__version__}"
    session.headers.update({"User-Agent": agent, **headers})
    return session


def _download(session: requests.Session, url: str, limit_bytes: int) -> bytes | None:
    body = bytearray()
    try:
        with session.get(url, timeout=TIMEOUT_SECONDS, stream=True) as response:
            for chunk in response.iter_content(MIB):
                body += chunk
                if len(body) > limit_bytes:
                    raise FetchError(f"{url} is larger than {limit_bytes // MIB} MiB.")
    except requests.RequestException as error:
        raise TransientError(f"{url} cannot be fetched: {error}") from error
    status = response.status_code
    if status == HTTPStatus.OK:
        return bytes(body)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return None
    # Launchpad names a refused parameter in plain text.
    detail = f": {body[:300].decode(errors='replace')}" if status == HTTPStatus.BAD_REQUEST else "."
    kind = TransientError if status in _TRANSIENT_STATUSES else FetchError
    raise kind(f"{url} answered {status} {response.reason}{detail}")
