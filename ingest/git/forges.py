"""Turns a clone's remote into links to its commits and folders."""

import re

_REMOTE = re.compile(
    r"(?:(?:https?|ssh|git)://(?:[^/]*@)?(?P<host>[a-z0-9.-]+)(?::\d+)?/"
    r"|(?:[^@/]+@)?(?P<ssh_host>[a-z0-9.-]+):/?)"
    r"(?P<path>[\w.-]+(?:/[\w.-]+)+)/?",
    re.IGNORECASE | re.ASCII,
)
# A forge's hosts, and what comes before a commit's id in its two kinds of page.
_FORGES = {
    r"github\.com": ("commit", "tree"),
    r"gitlab\..+|salsa\.debian\.org": ("-/commit", "-/tree"),
    r"codeberg\.org": ("commit", "src/commit"),
}


def forge_urls(remote: str | None) -> tuple[str | None, str | None]:
    """The starts of the links. Only host and path are kept, so no user name, password or token."""
    if match := _REMOTE.fullmatch(remote or ""):
        host = (match["host"] or match["ssh_host"]).lower()
        for hosts, (commit, tree) in _FORGES.items():
            if re.fullmatch(hosts, host):
                base = f"https://{host}/{match['path'].removesuffix('.git')}"
                return f"{base}/{commit}/", f"{base}/{tree}/"
    return None, None
