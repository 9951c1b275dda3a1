"""Takes the hosts out of the email addresses in a text."""

import re
from collections.abc import Iterable

_HOST = re.compile(r"@(?:[\w.-]+\.[^\W\d_][\w-]*|(?<=\w@)[^\W\d_][\w-]*)")
_MAILBOX = re.compile(r"[\w.+-]*\Z")
_LONGEST_MAILBOX = 64


def hide_addresses(text: str, packages: Iterable[str]) -> str:
    """The names of packages stay, though firefox@beta has the shape of root@localhost."""
    kept = {_address(host) for name in packages for host in _HOST.finditer(name)}
    return _HOST.sub(lambda host: host[0] if _address(host) in kept else "…", text)


def _address(host: re.Match[str]) -> str:
    before = host.string[max(0, host.start() - _LONGEST_MAILBOX) : host.start()]
    return f"{_MAILBOX.findall(before)[0]}{host[0]}"
