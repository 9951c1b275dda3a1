"""Small inputs in the real formats."""

DATE = "Tue, 12 Mar 2013 10:00:00 +0100"
TRAILER = f" -- Bo Li <bo@example.org>  {DATE}"


def entry(package="foo", version="1.0", body="  * Change.", date=DATE, trailer=None, header=None):
    header = header or f"{package} ({version}) unstable; urgency=low"
    trailer = f" -- Bo Li <bo@example.org>  {date}" if trailer is None else trailer
    return f"{header}\n\n{body}\n\n{trailer}\n\n"


def stanza(package, version="1.0", **fields):
    fields = {"package": package, "version": version, **fields}
    lines = (f"{name.replace('_', '-').title()}: {value}\n" for name, value in fields.items())
    return "".join(lines) + "\n"
