"""Puts the data, the styles and the scripts into one HTML file."""

import re
from base64 import b64encode
from hashlib import sha256
from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from distrocast.answers.filters import Condition, Filters
from distrocast.answers.forecast import Forecast, reading_forecast
from distrocast.answers.plan import MAX_PER_PERSON
from distrocast.outputs import find_obstacle, replacing
from distrocast.pseudonyms import hide_names, hide_names_in_plan
from distrocast.report.addresses import hide_addresses
from distrocast.report.backtest import read_backtest
from distrocast.report.data import (
    Record,
    choose_packages,
    prepare,
    read_changes,
    read_payloads,
    read_records,
)
from distrocast.status import loading_advice
from warehouse.connection import fetch_column
from warehouse.labels import bug_word, simulated_mark
from warehouse.paths import database_path
from warehouse.terminal import note

_PAGE = Path(__file__).with_name("page")
_STYLES = ("base", "lists", "plots", "package", "print")
_SCRIPTS = (
    *("elements", "address", "data", "search", "pager", "download", "table", "columns"),
    *("charts", "plots", "timeline", "lists", "neighbourhood", "package", "people", "navigation"),
)
# Every report has had these two tags, in this order, near its start.
_SIGNATURE = re.compile(
    rb"""<meta http-equiv="Content-Security-Policy" content="default-src 'none';[^>]*>"""
    rb"\s*<title>distrocast report"
)
_SIGNATURE_BYTES = 2048
_NAMES_LIKE_ADDRESSES = """
    select package from reports.rpt_packages where contains(package, '@')
    union select binary_name from marts.fct_binaries where contains(binary_name, '@')
"""


def default_path(*, pseudonymize: bool) -> Path:
    """Beside the warehouse, under the first name that is free or holds an earlier report."""
    # A name of its own, or the next run would put real names in a file that is being shared.
    suffix = ".pseudonymized.html" if pseudonymize else ".html"
    path = database_path().with_suffix(suffix)
    if obstacle := find_obstacle(path, _is_report):
        others = (database_path().with_suffix(f".{number}{suffix}") for number in count(2))
        path = next(other for other in others if not find_obstacle(other, _is_report))
        note(f"{obstacle} It stays, and the report goes to {path.name}.", "yellow")
    return path


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_SIGNATURE.search(file.read(_SIGNATURE_BYTES)))


def write_report(path: Path, filters: Filters, max_packages: int, *, pseudonymize: bool) -> None:
    with reading_forecast() as forecast, replacing([path], _is_report) as (draft,):
        connection = forecast.connection
        mark = simulated_mark(connection)
        condition = filters.condition(connection)
        names = fetch_column(connection, _NAMES_LIKE_ADDRESSES)
        omission = _omission(max_packages, choose_packages(connection, condition, max_packages))
        context = _gather(forecast, condition, pseudonymize=pseudonymize)
        html = _render(context | {"omission": omission})
        # On the finished page, since any outside text may hold an address.
        draft.write_text(hide_addresses(html, names), encoding="utf-8", newline="\n")
    if omission:
        note(omission, "yellow")
    note(f"Wrote the report to {path}{mark}.")


def _omission(shown_count: int, omitted_count: int) -> str | None:
    if not omitted_count:
        return None
    return (
        f"The report holds {shown_count:,} of {shown_count + omitted_count:,} packages: those that "
        "rank highest for attention or bugs. Neighbours and people's packages are among those. "
        "`distrocast report --max-packages N` holds more, and the commands answer for all."
    )


def _gather(forecast: Forecast, condition: Condition, *, pseudonymize: bool) -> Record:
    connection, present = forecast.connection, forecast.present
    prepare(connection, condition)
    # These name nobody, and read schemas that pseudonyms put out of view.
    impersonal = {
        "present": present,
        "word": bug_word(connection),
        "simulated_mark": simulated_mark(connection),
        "is_narrowed": bool(condition.parameters),
        "is_pseudonymized": pseudonymize,
        "max_per_person": MAX_PER_PERSON,
        "changes": read_changes(forecast, condition),
        "backtest": read_backtest(connection),
        "advice": loading_advice(connection),
        "changelogs": read_records(connection, "changelogs")[0],
        **{name: read_records(connection, name) for name in ("loads", "releases", "exclusions")},
    }
    if pseudonymize:
        hide_names(connection)
        hide_names_in_plan(connection)
    payloads = read_payloads(connection)
    return impersonal | {"payloads": payloads, "summary": read_records(connection, "summary")[0]}


def _render(context: Record) -> str:
    environment = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=_number, embedded=_embedded, digest=_digest, prose=_prose)
    return environment.get_template("report.html.jinja").render(
        context, style=_joined(_STYLES, "css"), script=_joined(_SCRIPTS, "js")
    )


def _joined(names: tuple[str, ...], suffix: str) -> Markup:
    texts = ((_PAGE / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)
    return Markup("\n".join(texts))


def _embedded(json_text: str) -> Markup:
    """JSON that cannot end its script element."""
    return Markup(json_text.replace("<", "\\u003c"))


def _digest(text: str) -> str:
    """Names the one script or style that the page's security policy allows."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def _number(value: float | None, decimals: int = 0) -> str:
    return "\N{EN DASH}" if value is None else f"{value:,.{decimals}f}"


def _prose(message: str) -> Markup:
    """A message of the command line's, with its `commands` set as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(message))))
