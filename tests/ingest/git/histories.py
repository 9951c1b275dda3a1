"""Builds small git histories. Everybody in them is invented."""

import os
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime

ANN = "Ann Author <ann@example.org>"
BOB = "Bob Builder <bob@example.org>"
CAT = "Cat Committer <cat@example.org>"


@dataclass
class Link:
    target: str


def git(path, *arguments, stdin=None):
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-C", path, *arguments]
    result = subprocess.run(command, input=stdin, env=environment, capture_output=True, check=True)
    return result.stdout.decode().strip()


def apkbuild(name, version="1.0", revision=0, maintainer=ANN, more=""):
    return (
        f"# Maintainer: {maintainer}\npkgname={name}\npkgver={version}\npkgrel={revision}\n{more}\n"
    )


def _bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def _data(content):
    return b"data %d\n%s\n" % (len(_bytes(content)), _bytes(content))


def _time(day):
    return b"%d +0000" % datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()


class History:
    def __init__(self, path, *options):
        self.path = path
        self._tips = {}
        path.mkdir()
        git(path, "init", "--quiet", "--initial-branch=main", *options)

    def commit(
        self, day, message, files, author=ANN, *, committer=None, authored=None, branch="main",
        parents=None, encoding=None,
    ):  # fmt: skip
        """`files` maps a path to its content, or to None if it goes. Returns the commit's id."""
        if parents is None:
            parents = list(filter(None, [self._tips.get(branch) or self._tips.get("main")]))
        script = b"commit refs/heads/%s\nmark :1\n" % branch.encode()
        script += b"author %s %s\n" % (_bytes(author), _time(authored or day))
        script += b"committer %s %s\n" % (_bytes(committer or author), _time(day))
        script += b"encoding %s\n" % encoding.encode() if encoding else b""
        script += _data(message)
        for place, parent in enumerate(parents):
            script += b"%s %s\n" % (b"merge" if place else b"from", parent.encode())
        for name, content in files.items():
            path = b'"%s"' % b"".join(b"\\%03o" % byte for byte in _bytes(name))
            if content is None:
                script += b"D %s\n" % path
            elif isinstance(content, Link):
                script += b"M 120000 inline %s\n%s" % (path, _data(content.target))
            else:
                script += b"M 100644 inline %s\n%s" % (path, _data(content))
        options = ("-c", "fastimport.unpackLimit=1000", "fast-import", "--quiet", "--force")
        self._tips[branch] = git(self.path, *options, stdin=script + b"\nget-mark :1\n")
        return self._tips[branch]

    def lose(self, name):
        """Delete an object, as if a partial clone had left it out."""
        object_id = git(self.path, "rev-parse", name)
        (self.path / ".git/objects" / object_id[:2] / object_id[2:]).unlink()

    def clone(self, path, *options):
        git(self.path, "config", "uploadpack.allowFilter", "true")
        git(self.path, "clone", "--quiet", *options, self.path.as_uri(), path)
        return path
