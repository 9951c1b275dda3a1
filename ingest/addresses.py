"""Where the services are. `--help` imports this module, so it stays light."""

import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from warehouse.errors import UserError

# A release moves to the second some time after its end of life, on no fixed day.
UBUNTU_MIRRORS = ("https://archive.ubuntu.com/ubuntu", "https://old-releases.ubuntu.com/ubuntu")
UBUNTU_PORTS = "https://ports.ubuntu.com/ubuntu-ports"
UBUNTU_CHANGELOGS = "https://changelogs.ubuntu.com/changelogs"
DEBIAN_CHANGELOGS = "https://metadata.ftp-master.debian.org/changelogs/@CHANGEPATH@_changelog"
# A release moves to the second some years after the next one.
DEBIAN_MIRRORS = ("https://ftp.debian.org/debian", "https://archive.debian.org/debian")
# The public mirror, with the login that it publishes.
UDD = "postgresql://udd-mirror:udd-mirror@udd-mirror.debian.net/udd"
DEBIAN_OSV = "https://storage.googleapis.com/osv-vulnerabilities/Debian/all.zip"
LAUNCHPAD = "https://api.launchpad.net/devel"

Address = str | Path


def ubuntu_mirrors(architecture: str) -> tuple[str, ...]:
    is_port = not architecture.startswith(("amd64", "i386"))
    return (UBUNTU_PORTS, *UBUNTU_MIRRORS) if is_port else UBUNTU_MIRRORS


def read_address(text: str, option: str) -> Address:
    """A URL without its last slash, or a directory."""
    if "://" not in text:
        if text and Path(text).is_dir():
            return Path(text).resolve()
        raise UserError(f"{option} takes an http(s) URL or a directory, and {text!r} is neither.")
    return read_url(text, option)


def read_url(text: str, option: str) -> str:
    try:
        url = urlsplit(text)
        if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
            raise ValueError("it needs http:// or https:// and a host")
        if url.query or url.fragment or "@" in url.netloc:
            raise ValueError("it cannot hold a query or a login; put a login in ~/.netrc")
    except ValueError as error:
        raise UserError(f"{option} is not a usable URL: {error}.") from error
    return text.rstrip("/")


def read_launchpad_address(text: str, option: str) -> Address:
    address = read_address(text, option)
    # The API has no root without a version, and only `devel` links to changelogs.
    return (
        f"{address}/devel" if isinstance(address, str) and not urlsplit(address).path else address
    )


def on_host_of(url: str, link: str) -> str:
    """A link from an API, kept on the host that the user named. A proxy's links lead past it."""
    return urljoin(url, "/") + re.sub(r"^\w+://[^/?]*/?|^/", "", link)
