"""Prints the stored forecasts. Imports no learner, so that a look-up is quick."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum

from distrocast.answers.leavers import without_phrase
from distrocast.answers.options import Filters
from ml.store import run_fingerprint
from warehouse.builds import require_build
from warehouse.connection import Connection, fetch_value, reading
from warehouse.errors import UserError
from warehouse.labels import bug_word, print_answer
from warehouse.present import Present, read_present
from warehouse.terminal import Format, note

# SQL that tests the column `package`, and its parameters.
Condition = tuple[str, list[object]]

SUMMARY_PACKAGE_COUNT = 10
SUMMARY_DEVELOPER_COUNT = 3
_EVERY_PACKAGE: Condition = ("true", [])
_NO_MATCH = "None. A filter on something that is not loaded matches nothing."
_FORECAST_ROWS = {
    "bugs": "from ml.bug_forecast",
    "developers": "from ml.developer_forecast",
    # Far quicker to read than the list that is made of them.
    "attention": "select 1 from ml.bug_forecast union all select 1 from ml.upload_forecast",
}
_ASK = """
    nullif(array_to_string(list_transform(helpers, lambda name, n: format(
        '{} ({}, {:.0f}%)', name, helper_relations[n], 100 * helper_probabilities[n]
    ))[:2], ', '), '')
"""


class Order(StrEnum):
    RANK = "rank"
    RISK = "risk"
    IMPORTANCE = "importance"
    ORPHAN = "orphan"


_ORDERS = {
    Order.RANK: "rank",
    Order.RISK: "risk desc, rank",
    Order.IMPORTANCE: "importance desc, rank",
    Order.ORPHAN: "orphan_probability desc, rank",
}


def require_forecast(connection: Connection, task: str | None = None) -> Present:
    """The day of a current forecast. An error if there is none, or it has nothing of the task."""
    if require_build(connection) != run_fingerprint(connection, "forecast", "bugs"):
        raise UserError("There is no forecast for the current data. Run `distrocast forecast`.")
    present = read_present(connection)
    if task and not has_forecast(connection, task):
        missing = (
            "uploads" if task == "developers" else task.replace("attention", "bugs and uploads")
        )
        raise UserError(
            f"The loaded data allows no forecast of {task}: {missing} are not loaded up to "
            f"{present.day}. See `distrocast status`."
        )
    return present


@contextmanager
def answering(task: str | None = None) -> Iterator[tuple[Connection, Present]]:
    """A current forecast to read. Afterwards, says which day the answer speaks for."""
    with reading() as connection:
        present = require_forecast(connection, task)
        yield connection, present
        note(present.explanation, "dim")


def has_forecast(connection: Connection, task: str) -> bool:
    return bool(fetch_value(connection, f"select true from ({_FORECAST_ROWS[task]})"))


def _count_columns(word: str) -> str:
    """With two kinds of count in one list, each row says which it is."""
    signal = ", bug_signal as kind" if word == "bugs or fixes" else ""
    return f'expected_bugs::decimal(18, 1) as "{word}"{signal}'


def print_attention(
    connection: Connection,
    present: Present,
    limit: int | None,
    form: Format,
    condition: Condition = _EVERY_PACKAGE,
    order: Order = Order.RANK,
    leavers: Sequence[str] = (),
) -> None:
    """With leavers, `leave_out` must have been called."""
    if fetch_value(connection, "select true from ml.neglect_forecast limit 1"):
        risk = 'round(100 * neglect_probability)::int as "neglect %"'
        legend = "neglect: the chance that a bug comes and no upload follows in time."
    elif fetch_value(connection, "select true from ml.upload_forecast limit 1"):
        risk = 'round(100 * no_upload_probability)::int as "idle %"'
        legend = "With no bug reports, the rank rests on absence. idle: the chance of no upload."
    else:
        risk = _count_columns(word := bug_word(connection))
        legend = f"With no uploads, the rank rests on the {word} expected."
    deserted = 'who_stays as "who stays",' * bool(leavers)
    shown = f"""
        rank, package, {deserted} {risk},
        round(100 * orphan_probability)::int as "orphan %",
        transitive_dependent_count as reach, {_ASK} as ask, reason
    """
    query = f"""
        select {shown if form is Format.TABLE else "*"}
        from {"attention_without" if leavers else "reports.rpt_attention"} where {condition[0]}
        order by {"is_left_with_nobody desc," * bool(leavers)} {_ORDERS[order]} limit ?
    """
    title = f"Most in need of help, {present.span}{without_phrase(leavers)}"
    print_answer(connection, title, form, query, [*condition[1], limit], _NO_MATCH)
    if form is Format.TABLE:
        note(
            f"{legend} orphan: that it loses its maintainer within a year. reach: packages that "
            "need it, directly or not. ask: who is likeliest to work on it, if anybody does. "
            "A dash is unknown, or for ask that nobody stands out.",
            "dim",
        )


def print_bugs(
    connection: Connection,
    present: Present,
    limit: int | None,
    form: Format,
    condition: Condition = _EVERY_PACKAGE,
    risers: bool = False,
) -> None:
    word = bug_word(connection)
    shown = f"""
        {"rise, " if risers else ""} rank, package, {_count_columns(word)},
        low || ' to ' || high as "80% range", reason
    """
    query = f"""
        select {shown if form is Format.TABLE else "*"}
        from reports.rpt_bug_forecast where {condition[0]}
        {"and rise > 0 order by rise desc," if risers else "order by"} rank limit ?
    """
    title = (
        f"Biggest risers in {word} before {present.day}"
        if risers
        else f"Most {word} expected, {present.span}"
    )
    print_answer(connection, title, form, query, [*condition[1], limit], _NO_MATCH)


def print_summary(filters: Filters | None = None) -> None:
    """The top of each list that there is."""
    with answering() as (connection, present):
        condition = filters.condition(connection) if filters else _EVERY_PACKAGE
        if has_forecast(connection, "attention"):
            print_attention(connection, present, SUMMARY_PACKAGE_COUNT, Format.TABLE, condition)
        if has_forecast(connection, "bugs"):
            print_bugs(connection, present, SUMMARY_PACKAGE_COUNT, Format.TABLE, condition)
        if has_forecast(connection, "developers"):
            # For the packages with the most bugs or, with no bug forecast, the most need.
            query = f"""
                with shown as (
                    select package, helpers, coalesce(bugs.rank, attention.rank) as place
                    from reports.rpt_attention as attention
                    left join reports.rpt_bug_forecast as bugs using (package)
                    where helpers != [] and {condition[0]} order by place, package limit ?
                )
                select package, developer, round(100 * probability)::int as "chance %", reason
                from reports.rpt_developer_forecast join shown using (package)
                where list_contains(helpers, developer)
                qualify row_number() over (partition by package order by rank, developer) <= ?
                order by place, package, rank
            """
            limits = [*condition[1], SUMMARY_PACKAGE_COUNT, SUMMARY_DEVELOPER_COUNT]
            title = f"Likely developers, {present.span}"
            print_answer(connection, title, Format.TABLE, query, limits, "None was seen lately.")
