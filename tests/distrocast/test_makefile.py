"""Which Python `make` sets up with, and what it installs."""

import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.helpers import PROJECT

METADATA = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSIONS = [f"3.{minor}" for minor in range(9, 18)]
SUPPORTED = list(SpecifierSet(METADATA["requires-python"]).filter(VERSIONS))

# Runs what follows -c as a Python of that version would. Of venv, it only makes a pip.
FAKE_PYTHON = """#!{python} -S
import pathlib, sys
sys.version_info = ({major}, {minor}, 0)
if not {has_venv}:
    sys.modules["ensurepip"] = None
if sys.argv[1] == "-c":
    exec(sys.argv[2])
pathlib.Path("made").write_text(" ".join(["{major}.{minor}", *sys.argv[1:]]))
pip = pathlib.Path(".venv/bin/pip")
pip.parent.mkdir(parents=True, exist_ok=True)
pip.write_text("#!/bin/sh")
pip.chmod(0o755)
"""


@pytest.fixture
def set_up(tmp_path):
    """Runs make among these Pythons alone. Gives the version and arguments used, or the error."""
    make = shutil.which("make")
    if not make:
        pytest.skip("make is not installed")
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(PROJECT / name, tmp_path)
    (tmp_path / "touch").symlink_to(shutil.which("touch"))

    def run(pythons, *arguments, without_venv=()):
        for name, version in pythons.items():
            major, minor = version.split(".")
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(
                FAKE_PYTHON.format(
                    python=sys.executable,
                    major=major,
                    minor=minor,
                    has_venv=name not in without_venv,
                )
            )
            path.chmod(0o755)
        result = subprocess.run(
            [make, ".venv/installed", *arguments],
            cwd=tmp_path,
            env={"PATH": str(tmp_path)},
            capture_output=True,
            encoding="utf-8",
        )
        assert (tmp_path / ".venv" / "installed").exists() == (result.returncode == 0)
        return result.stderr or (tmp_path / "made").read_text()

    return run


@pytest.mark.parametrize("version", VERSIONS)
def test_make_takes_python3_exactly_where_pip_would(set_up, version):
    made = set_up({"python3": version, "python3.12": "3.12", "python3.11": "3.11"})
    assert made == f"{version if version in SUPPORTED else '3.12'} -m venv --clear .venv"


def test_a_python_without_venv_is_passed_over(set_up):
    made = set_up({"python3": "3.13", "python3.11": "3.11"}, without_venv=["python3"])
    assert made == "3.11 -m venv --clear .venv"


def test_with_no_python_that_works_make_says_what_to_install(set_up, tmp_path):
    assert f"needs Python {SUPPORTED[0]} to {SUPPORTED[-1]}" in set_up({"python3": "3.10"})
    assert not (tmp_path / ".venv").exists()


def test_a_named_python_is_used(set_up):
    made = set_up({"python3": "3.13", "mine": "3.12"}, "PYTHON=mine")
    assert made == "3.12 -m venv --clear .venv"


def test_a_named_python_that_cannot_work_is_refused(set_up):
    assert "Tried: mine." in set_up({"python3": "3.13", "mine": "3.10"}, "PYTHON=mine")


@pytest.mark.parametrize(
    ("existing", "made"), [("3.12", "3.12 -m venv .venv"), ("3.10", "3.13 -m venv --clear .venv")]
)
def test_an_existing_venv_is_kept_if_its_python_works(set_up, existing, made):
    assert set_up({"python3": "3.13", ".venv/bin/python": existing}) == made


def selected(lines, **environment):
    """The requirements that apply in an environment, by name."""
    applying = [
        (canonicalize_name(requirement.name), requirement.specifier)
        for requirement in map(Requirement, lines)
        if not requirement.marker or requirement.marker.evaluate(environment)
    ]
    assert len(dict(applying)) == len(applying)
    return dict(applying)


def locked(**environment):
    lines = (PROJECT / "requirements.lock").read_text(encoding="utf-8").splitlines()
    return {name: next(iter(pin)).version for name, pin in selected(lines, **environment).items()}


@pytest.mark.parametrize("version", SUPPORTED)
def test_the_lock_meets_every_requirement(version):
    environment = {"python_version": version, "sys_platform": "linux"}
    extras = METADATA["optional-dependencies"]
    wanted = selected(METADATA["dependencies"] + extras["paper"] + extras["dev"], **environment)
    pins = locked(**environment)
    assert [name for name in wanted if name not in pins or pins[name] not in wanted[name]] == []


def test_a_plain_install_has_no_torch():
    assert "torch" not in selected(METADATA["dependencies"])


def test_make_installs_torch_except_on_an_intel_mac():
    assert "torch" in locked(sys_platform="linux", platform_machine="x86_64")
    assert "torch" in locked(sys_platform="darwin", platform_machine="arm64")
    assert "torch" not in locked(sys_platform="darwin", platform_machine="x86_64")
