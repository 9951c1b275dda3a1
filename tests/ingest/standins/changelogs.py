"""The changelog host, for a simulated distribution."""

import re

from tests.ingest.standins.server import NOT_FOUND, Answer

HEADER = re.compile(r"^\S+ \((?:\d+:)?(\S+)\)", re.M)


def changelog_host(directory):
    """Serves each version its own changelog: the newest one's, without the entries above it."""
    texts = {}
    for path in directory.glob("pool/*/*/*/*/changelog"):
        text = path.read_text(encoding="utf-8")
        folder = path.parent.parent.relative_to(directory)
        for header in HEADER.finditer(text):
            texts[f"/{folder}/{folder.name}_{header[1]}/changelog"] = text, header.start()

    def answer(request):
        if request.path not in texts:
            return NOT_FOUND
        text, start = texts[request.path]
        return Answer(200, text[start:].encode())

    return answer
