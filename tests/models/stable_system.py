"""An invented Debian 11 system, with security updates and another vendor's package."""

from datetime import date

from tests.helpers import Warehouse, write_files

RELEASE_DAY = date(2021, 8, 14)
_QUARTERS = [date(year, month, 10) for year in range(2018, 2022) for month in (2, 5, 8, 11)][:14]
_ANN, _BO, _OLA = (
    "Ann Alder <ann@example.org>",
    "Bo Birch <bo@example.org>",
    "Ola Old <o@example.org>",
)
# Binary, source and Depends. Only core-tools needs the linker, and nothing needs core-tools.
_BINARIES = [
    ("libcore", "core", ""),
    ("core-tools", "core", "linker"),
    ("linker", "linker", "libcore"),
    ("app", "app", "libcore"),
    ("viewer", "viewer", "app"),
    ("vendor-app", "vendor-app", "libcore"),
]


def _changelog(package, *entries):
    return "".join(
        f"{package} ({version}) {suite}; urgency=low\n\n  * {text}\n\n"
        f" -- {signer}  {day:%a, %d %b %Y} 10:00:00 +0000\n\n"
        for version, suite, signer, day, text in reversed(entries)
    )


def _steady(signer, days=_QUARTERS):
    return [
        (f"1.{n}-1", "unstable", signer, day, f"Closes: #{n + 1}") for n, day in enumerate(days)
    ]


def system_files():
    sam, vendor = "Sam Secure <sam@example.org>", "Vic Vendor <vic@vendor.example>"
    changelogs = {
        "libcore": _changelog(
            "core",
            *_steady(_ANN),
            ("2-1", "unstable", _ANN, date(2021, 6, 1), "Fixes CVE-2021-0001 and CVE-2021-0002."),
        ),
        "linker": _changelog("linker", *_steady(_OLA, _QUARTERS[:6])),
        "app": _changelog(
            "app",
            *_steady(_BO),
            ("1.13-1+deb11u1", "bullseye-security", sam, date(2021, 10, 1), "CVE-2021-9999"),
            ("1.13-1+deb11u2", "bullseye", sam, date(2023, 2, 1), "Closes: #99"),
        ),
        "viewer": _changelog(
            "viewer", *_steady(_BO), ("1.13-1acme1", "acme", vendor, date(2022, 1, 1), "Rebuilt.")
        ),
        "vendor-app": _changelog("vendor-app", ("9", "stable", vendor, date(2025, 3, 1), "New.")),
    }
    status = "\n".join(
        f"Package: {binary}\nStatus: install ok installed\nVersion: 1\nSource: {source}\n"
        f"Installed-Size: 5\nSection: libs\nMaintainer: {_ANN}\nDepends: {depends}\n"
        for binary, source, depends in _BINARIES
    )
    docs = {f"usr/share/doc/{name}/changelog.Debian": text for name, text in changelogs.items()}
    return docs | {"var/lib/dpkg/status": status, "etc/os-release": 'ID=debian\nVERSION_ID="11"\n'}


def stable_system(made_once):
    """After the main job, whose output is in run.txt."""

    def fill(directory):
        root = write_files(directory / "root", system_files())
        result = Warehouse(directory / "test.duckdb").cli("run", "system", "--root", root)
        (directory / "run.txt").write_text(result.stdout + result.stderr, encoding="utf-8")

    return Warehouse(made_once("stable", fill) / "test.duckdb")
