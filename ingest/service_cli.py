"""The SOURCE commands that fetch from a distribution's services."""

# Readers are imported where they are used, which keeps --help quick.
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from ingest import addresses
from ingest.addresses import Address, read_address, read_launchpad_address, read_url
from ingest.cache import open_cache
from ingest.options import (
    ArchitectureOption,
    CacheOption,
    CalendarOption,
    ComponentsOption,
    FreshOption,
    MirrorOption,
    OfflineOption,
    ReplaceOption,
    SinceOption,
    UntilOption,
    day_option,
)
from warehouse.commands import DatabaseOption
from warehouse.errors import UserError

_RELEASES_HELP = "Such as trusty..jammy or focal,jammy. Ubuntu's series in development is devel."
_CHANGELOGS_HELP = (
    "What holds pool/, or an apt pattern with @CHANGEPATH@. Default: the distribution's own host."
)
_LAUNCHPAD_HELP = "The root of Launchpad's API, or a folder of saved pages."


def ubuntu(
    releases: Annotated[
        str | None,
        typer.Option(
            metavar="A..B|a,b", help=f"{_RELEASES_HELP} Default: the latest five, and devel."
        ),
    ] = None,
    components: ComponentsOption = "main",
    architecture: ArchitectureOption = "amd64",
    mirror: MirrorOption = None,
    changelogs_url: Annotated[
        str | None, typer.Option(metavar="URL|DIR", help=_CHANGELOGS_HELP)
    ] = None,
    launchpad_url: Annotated[
        str, typer.Option(metavar="URL|DIR", help=_LAUNCHPAD_HELP)
    ] = addresses.LAUNCHPAD,
    since: SinceOption = None,
    until: UntilOption = None,
    calendar: CalendarOption = None,
    cache: CacheOption = None,
    offline: OfflineOption = False,
    replace: ReplaceOption = False,
    fresh: FreshOption = False,
    db: DatabaseOption = None,
) -> None:
    """Ubuntu, from its own services: `archive`, `changelogs` and `launchpad` in turn.

    It says how much it will fetch. Stop it at any time: the same command goes on where it stopped,
    and later fetches only what changed.
    """
    from ingest.archive import select
    from ingest.launchpad.source import Days
    from ingest.ubuntu import Services, ingest_ubuntu, recent_releases

    services = Services(
        _mirrors(mirror or addresses.ubuntu_mirrors(architecture)),
        None if changelogs_url is None else read_address(changelogs_url, "--changelogs-url"),
        read_launchpad_address(launchpad_url, "--launchpad-url"),
    )
    selection = select(
        recent_releases() if releases is None else releases, components, architecture
    )
    ingest_ubuntu(
        services,
        selection,
        Days(since, until),
        open_cache(cache, offline),
        fresh=fresh,
        replace=replace,
    )


def debian(
    releases: Annotated[
        str | None,
        typer.Option(
            metavar="A..B|a,b", help="The releases to load beside unstable. Default: the last five."
        ),
    ] = None,
    components: ComponentsOption = "main",
    architecture: ArchitectureOption = "amd64",
    mirror: MirrorOption = None,
    udd: Annotated[
        str | None,
        typer.Option(
            metavar="DSN",
            help="A PostgreSQL copy of the Ultimate Debian Database, such as "
            "postgresql://me@localhost/udd. Default: the public mirror.",
        ),
    ] = None,
    calendar: CalendarOption = None,
    cache: CacheOption = None,
    offline: OfflineOption = False,
    replace: ReplaceOption = False,
    fresh: FreshOption = False,
    db: DatabaseOption = None,
) -> None:
    """Debian today: its indices, and its uploads, bugs, orphans and install counts from UDD.

    Stop it at any time: the same command goes on where it stopped.
    """
    from ingest.debian import ingest_debian, select_debian

    ingest_debian(
        _mirrors(mirror or addresses.DEBIAN_MIRRORS),
        select_debian(releases, components, architecture),
        addresses.UDD if udd is None else udd,
        open_cache(cache, offline),
        is_public_udd=udd is None,
        fresh=fresh,
        replace=replace,
    )


def osv(
    dump: Annotated[
        str, typer.Argument(metavar="[FILE|DIR|URL]", help="A zip, a folder or a JSON file.")
    ] = addresses.DEBIAN_OSV,
    complete_until: Annotated[
        datetime | None,
        day_option(
            "The first day that the records do not cover. Default: the day after their last change."
        ),
    ] = None,
    cache: CacheOption = None,
    offline: OfflineOption = False,
    replace: ReplaceOption = False,
    fresh: FreshOption = False,
    db: DatabaseOption = None,
) -> None:
    """Vulnerabilities in OSV's format, as bugs on the loaded packages: Debian's, by default.

    Packages are matched by name, so Debian's records serve any Linux collection.
    """
    from ingest.osv.source import ingest_osv

    if "://" not in dump and not (dump and Path(dump).exists()):
        raise UserError(f"{dump!r} is not a file, a directory or a URL.")
    ingest_osv(
        read_url(dump, "The dump's address") if "://" in dump else Path(dump).resolve(),
        open_cache(cache, offline),
        complete_until and complete_until.date(),
        fresh=fresh,
        replace=replace,
    )


def archive(
    releases: Annotated[str, typer.Option(metavar="A..B|a,b", help=_RELEASES_HELP)],
    mirror: MirrorOption = None,
    components: ComponentsOption = "main",
    architecture: ArchitectureOption = "amd64",
    calendar: CalendarOption = None,
    cache: CacheOption = None,
    offline: OfflineOption = False,
    replace: ReplaceOption = False,
    fresh: FreshOption = False,
    db: DatabaseOption = None,
) -> None:
    """The indices of an apt archive: packages, sizes and dependencies.

    Each index is checked against its Release file. Loading a release again replaces that release.
    Indices hold no bugs or uploads: add those with `changelogs`, `launchpad` or `tables`.
    """
    from ingest.archive import ingest_archive, select

    selection = select(releases, components, architecture)
    mirrors = _mirrors(mirror or addresses.ubuntu_mirrors(architecture))
    ingest_archive(mirrors, selection, open_cache(cache, offline), fresh=fresh, replace=replace)


def changelogs(
    url: Annotated[str | None, typer.Option(metavar="URL|DIR", help=_CHANGELOGS_HELP)] = None,
    launchpad_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="The API to ask for a changelog that the host lacks. "
            "Default: Launchpad's with Ubuntu's own host, and none with any other.",
        ),
    ] = None,
    cache: CacheOption = None,
    offline: OfflineOption = False,
    replace: ReplaceOption = False,
    db: DatabaseOption = None,
) -> None:
    """The changelogs of the versions that the loaded releases shipped: uploads and developers.

    Load `archive` first. A package whose changelog cannot be had has unknown developers.
    """
    from ingest.changelogs.source import ingest_changelogs

    host = None if url is None else read_address(url, "--url")
    fallback = read_launchpad_address(launchpad_url, "--launchpad-url") if launchpad_url else None
    if not isinstance(fallback, str | None):
        raise UserError("--launchpad-url takes a URL here: saved pages hold no changelogs.")
    ingest_changelogs(host, fallback, open_cache(cache, offline), replace=replace)


def launchpad(
    url: Annotated[
        str, typer.Option(metavar="URL|DIR", help=_LAUNCHPAD_HELP)
    ] = addresses.LAUNCHPAD,
    since: SinceOption = None,
    until: UntilOption = None,
    cache: CacheOption = None,
    offline: OfflineOption = False,
    replace: ReplaceOption = False,
    db: DatabaseOption = None,
) -> None:
    """Ubuntu's bug reports, open and closed.

    A later run fetches only the days that are missing and the bugs that changed.
    """
    from ingest.launchpad.source import Days, ingest_launchpad

    address = read_launchpad_address(url, "--url")
    ingest_launchpad(address, Days(since, until), open_cache(cache, offline), replace=replace)


def _mirrors(texts: Sequence[str]) -> list[Address]:
    return [read_address(text, "--mirror") for text in texts]
