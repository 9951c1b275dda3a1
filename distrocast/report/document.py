"""Puts the data, the styles and the scripts into one HTML file."""

import re
from base64 import b64encode
from hashlib import sha256
from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from distrocast.answers.options import Filters
from distrocast.outputs import backtested_tasks, find_obstacle, reading_forecast, replacing
from distrocast.pseudonyms import hide_names
from distrocast.report.backtest import read_backtest
from distrocast.report.data import read_payloads, read_records
from warehouse.labels import bug_word, simulated_mark
from warehouse.paths import database_path
from warehouse.present import read_present
from warehouse.terminal import note

_PAGE = Path(__file__).with_name("page")
_STYLES = ("base", "lists", "package")
_SCRIPTS = ("elements", "data", "charts", "lists", "neighbourhood", "package", "navigation")
# The host of an address. Package names such as python@3.11 and @types/node have none.
_MAIL_HOST = re.compile(r"@(?:[\w.-]+\.[^\W\d_][\w-]*|(?<=\w@)[^\W\d_][\w-]*)")
# Every report has had these two tags, in this order, near its start.
_SIGNATURE = re.compile(
    rb"""<meta http-equiv="Content-Security-Policy" content="default-src 'none';[^>]*>"""
    rb"\s*<title>distrocast report"
)
_SIGNATURE_BYTES = 2048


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


def write_report(path: Path, filters: Filters, *, pseudonymize: bool) -> None:
    with reading_forecast() as connection, replacing([path], _is_report) as (draft,):
        mark = simulated_mark(connection)
        tasks = backtested_tasks(connection)
        loads = read_records(connection, "loads")
        condition, values = filters.condition(connection)
        wanted = f"select package from reports.rpt_packages where {condition}"
        connection.execute(f"create temp table wanted_packages as {wanted}", values)
        if pseudonymize:
            hide_names(connection)
        word = bug_word(connection)
        html = _render(
            word=word,
            present=read_present(connection),
            simulated_mark=mark,
            is_narrowed=bool(values),
            is_pseudonymized=pseudonymize,
            loads=loads,
            payloads=read_payloads(connection),
            summary=read_records(connection, "summary")[0],
            backtest=read_backtest(connection, tasks),
            releases=read_records(connection, "releases"),
            exclusions=read_records(connection, "exclusions"),
        )
        draft.write_text(html, encoding="utf-8", newline="\n")
    note(f"Wrote the report to {path}{mark}.")


def _render(**context: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=_number, embedded=_embedded, digest=_digest)
    html = environment.get_template("report.html.jinja").render(
        context, style=_joined(_STYLES, "css"), script=_joined(_SCRIPTS, "js")
    )
    # On the finished page, since any outside text may hold an address.
    return _MAIL_HOST.sub("…", html)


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
