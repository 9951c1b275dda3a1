"""Simulated inputs for the sources that the demo does not write. Only their size is lifelike."""

import json
import zipfile
from pathlib import Path

import duckdb

from benchmarks.measure import output_of

_START_SECONDS = 1_420_070_400
_SPAN_SECONDS = 8 * 365 * 86_400
_SECTION_SIZE = 200
_PERSON_COUNT = 50
_RELEASE_COUNT = 10


def write_history(path: Path, package_count: int, commit_count: int) -> Path:
    """A bare repository in Alpine's layout."""
    script = []
    for number in range(commit_count):
        version, place = divmod(number, package_count)
        person = f"Person {number % _PERSON_COUNT} <p{number % _PERSON_COUNT}@example.org>"
        message = f"p{place}: upgrade to {version}\n\nfixes #{number}"
        recipe = (
            f"# Maintainer: {person}\npkgname=p{place}\npkgver={version}\npkgrel=0\n"
            f'depends="p{place // 2}"\nmakedepends="p{place // 3}"\n'
        )
        seconds = _START_SECONDS + number * _SPAN_SECONDS // commit_count
        script.append(
            f"commit refs/heads/main\ncommitter {person} {seconds} +0000\n"
            f"data {len(message)}\n{message}\n"
            f"M 100644 inline s{place // _SECTION_SIZE}/p{place}/APKBUILD\n"
            f"data {len(recipe)}\n{recipe}\n"
        )
    output_of("git", "init", "--quiet", "--bare", "--initial-branch=main", path)
    output_of("git", "-C", path, "fast-import", "--quiet", given="".join(script).encode())
    return path


def write_osv(path: Path, package_count: int, record_count: int) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as dump:
        for number in range(record_count):
            time = f"{2015 + number % 8}-{1 + number % 11:02}-{1 + number % 27:02}T00:00:00Z"
            package = {"name": f"p{number % package_count}", "ecosystem": "Debian:12"}
            record = {
                "id": f"DEBIAN-CVE-2020-{number:04}",
                "upstream": [f"CVE-2020-{number:04}"],
                "published": time,
                "modified": time,
                "affected": [{"package": package, "versions": [f"1.{n}" for n in range(100)]}],
            }
            dump.writestr(f"{record['id']}.json", json.dumps(record))
    return path


def write_tables(directory: Path, package_count: int, event_count: int) -> Path:
    """With `event_count` bugs, and as many uploads."""
    time = f"make_timestamp(({_START_SECONDS} + n * {_SPAN_SECONDS} // {event_count}) * 1000000)"
    package, events = f"'p' || n % {package_count} as package", f"range({event_count}) as _(n)"
    listing = f"""
        (2015 + year) || '-01' as release, {package}
        from range({_RELEASE_COUNT}) as years(year), range({package_count}) as _(n)
    """
    directory.mkdir()
    with duckdb.connect() as connection:
        for name, columns in {
            "packages": f"n as size_bytes, {listing}",
            "dependencies": f"'p' || n // 2 as depends_on, {listing}",
            "bugs": f"n as bug_id, {package}, {time} as created_at from {events}",
            "uploads": f"{package}, {time} as uploaded_at, 'Person ' || n % {_PERSON_COUNT} "
            f"as developer from {events}",
        }.items():
            connection.sql(f"select {columns}").write_csv(str(directory / f"{name}.csv"))
    return directory


def udd_statements(package_count: int, event_count: int) -> str:
    """For PostgreSQL. They add `event_count` bugs, and as many uploads."""
    time = f"to_timestamp({_START_SECONDS} + n::bigint * {_SPAN_SECONDS} / {event_count})"
    package, events = f"'p' || n % {package_count}", f"generate_series(1, {event_count}) as n"
    return f"""
        insert into bugs (id, package, source, arrival, severity, status)
        select n, {package}, {package}, {time}, 'normal', 'pending' from {events};
        insert into upload_history
            (source, version, date, distribution, changed_by_name, changed_by_email)
        select {package}, n::text, {time}, 'unstable', 'Person ' || n % {_PERSON_COUNT},
            'p' || n % {_PERSON_COUNT} || '@example.org'
        from {events}
    """
