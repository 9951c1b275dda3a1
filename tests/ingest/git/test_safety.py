"""Nothing in a clone, its config or the environment makes git run a program or ask a host."""

from contextlib import suppress
from subprocess import CalledProcessError

import pytest

from ingest.git.forges import forge_urls
from tests.ingest.git.histories import apkbuild, git
from tests.ingest.standins.server import Answer
from warehouse.errors import UserError

PROGRAM_SETTINGS = [
    *("core.fsmonitor", "core.pager", "pager.log", "core.editor", "core.askPass"),
    *("core.sshCommand", "core.alternateRefsCommand", "credential.helper", "gpg.program"),
    *("diff.external", "diff.trap.command", "diff.trap.textconv", "filter.trap.smudge"),
]
VERSIONS = "select version from raw.git_recipes order by 1"


@pytest.fixture
def trap(tmp_path):
    """A program that leaves a file named `sprung` beside itself."""
    path = tmp_path / "trap"
    path.write_text(f"#!/bin/sh\ntouch '{tmp_path}/sprung'\nexit 1\n")
    path.chmod(0o755)
    return path


def assert_unsprung_until(trap, path, *plain_git):
    """Plain git does spring it, which shows that the trap was set."""
    assert not trap.with_name("sprung").exists()
    with suppress(CalledProcessError):
        git(path, *plain_git)
    assert trap.with_name("sprung").exists()


@pytest.mark.parametrize("is_included", [False, True])
def test_no_setting_hook_or_signature_runs_a_program(aports, trap, ingest, warehouse, is_included):
    aports.commit("2019-10-01", "attributes", {".gitattributes": "* diff=trap filter=trap"})
    signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----\n\n"
    signed = git(aports.path, "cat-file", "commit", "HEAD").replace("\n\n", signature, 1)
    tip = git(aports.path, "hash-object", "-wt", "commit", "--stdin", stdin=signed.encode())
    git(aports.path, "update-ref", "HEAD", tip)
    config = aports.path / ".git" / ("included" if is_included else "config")
    git(aports.path, "config", "include.path", "included")
    for name in PROGRAM_SETTINGS:
        git(aports.path, "config", "--file", config, name, trap)
    git(aports.path, "config", "--file", config, "log.showSignature", "true")
    (aports.path / ".git/hooks").mkdir(exist_ok=True)
    for hook in ("reference-transaction", "post-index-change", "pre-auto-gc"):
        (aports.path / ".git/hooks" / hook).symlink_to(trap)
    ingest("git", aports.path)
    assert warehouse.column(VERSIONS) == ["1", "2", "3", "4"]
    assert_unsprung_until(trap, aports.path, "log", "-1")


def test_a_partial_clone_starts_no_fetch(aports, trap, ingest, warehouse, tmp_path):
    clone = aports.clone(tmp_path / "clone", "--filter=blob:none")
    git(clone, "config", "remote.origin.uploadpack", trap)
    ingest("git", clone)
    assert warehouse.column(VERSIONS) == ["4"]
    assert warehouse.column("select reason from raw.rejects") == ["unread_recipe"] * 3
    assert_unsprung_until(trap, clone, "show", "HEAD~:main/zlib/APKBUILD")


def test_no_remote_or_alternate_is_asked(aports, ingest, serve, tmp_path):
    server = serve(lambda request: Answer(404))
    clone = aports.clone(tmp_path / "clone", "--filter=blob:none")
    git(clone, "config", "remote.origin.url", server.url)
    for name in ("alternates", "http-alternates"):
        (clone / ".git/objects/info" / name).write_text(f"{server.url}/objects\n")
    ingest("git", clone)
    assert server.log == []
    with pytest.raises(CalledProcessError):
        git(clone, "show", "HEAD~:main/zlib/APKBUILD")
    assert server.log != []


def test_the_environment_is_not_passed_on(aports, trap, ingest, warehouse, monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "sprung"))
    monkeypatch.setenv("GIT_OBJECT_DIRECTORY", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".gitconfig").write_text(f"[trace2]\nnormalTarget = {tmp_path}/sprung\n")
    ingest("git", aports.path)
    assert warehouse.column(VERSIONS) == ["1", "2", "3", "4"]
    assert not (tmp_path / "sprung").exists()


def test_replacements_and_grafts_hide_no_history(aports, ingest, warehouse):
    git(aports.path, "replace", "--graft", "HEAD~")
    (aports.path / ".git/info").mkdir(exist_ok=True)
    (aports.path / ".git/info/grafts").write_text(git(aports.path, "rev-parse", "HEAD") + "\n")
    assert git(aports.path, "rev-list", "--count", "HEAD") == "1"
    ingest("git", aports.path)
    assert warehouse.value("select count(*) from raw.git_commits") == 4


def test_a_recipe_is_not_run(history, trap, ingest, warehouse):
    recipe = apkbuild("zlib", more=f'{trap}\ndepends="musl $({trap}) `{trap}`"')
    history.commit("2019-01-01", "new", {"main/zlib/APKBUILD": recipe})
    ingest("git", history.path)
    assert warehouse.rows("select depends, unread_count from raw.git_relations") == [(["musl"], 1)]
    assert not trap.with_name("sprung").exists()


def test_a_ref_is_never_an_option_and_the_clone_is_not_written(aports, ingest, tmp_path):
    def files():
        return {path: path.stat().st_mtime_ns for path in aports.path.rglob("*")}

    before = files()
    with pytest.raises(UserError, match="has no commit at --output"):
        ingest("git", aports.path, f"--ref=--output={tmp_path}/sprung")
    ingest("git", aports.path)
    assert files() == before
    assert not (tmp_path / "sprung").exists()


def test_a_remotes_password_is_not_stored(aports, ingest, warehouse):
    git(aports.path, "remote", "add", "origin", "https://ann:hunter2@github.com/example/aports.git")
    ingest("git", aports.path)
    stored = warehouse.value("select commit_url from raw.git_repositories")
    assert stored == "https://github.com/example/aports/commit/"
    assert b"hunter2" not in warehouse.path.read_bytes()


@pytest.mark.parametrize(
    ("remote", "tree_url"),
    [
        ("git@github.com:a/b.git", "https://github.com/a/b/tree/"),
        ("ssh://git@gitlab.example.org:22/a/b/c", "https://gitlab.example.org/a/b/c/-/tree/"),
        ("https://u:p@ss@codeberg.org/a/b/", "https://codeberg.org/a/b/src/commit/"),
        ("https://github.com/a/b?token=secret", None),
        ("https://github.com.example.org/a/b", None),
        ("/home/ann/aports", None),
    ],
)
def test_only_a_known_forge_gives_links(remote, tree_url):
    assert forge_urls(remote)[1] == tree_url
