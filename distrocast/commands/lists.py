"""Prints the ranked lists."""

from distrocast.answers.filters import Filters
from distrocast.answers.forecast import Answer, Forecast
from distrocast.answers.rankings import ask_attention, ask_bugs
from distrocast.commands.printing import answering, print_answer, without_phrase
from warehouse.connection import fetch_value
from warehouse.labels import bug_word
from warehouse.terminal import Format, note

SUMMARY_PACKAGE_COUNT = 10
SUMMARY_DEVELOPER_COUNT = 3
_NO_MATCH = "None. A filter on something that is not loaded matches nothing."
_ASK = """
    nullif(array_to_string(list_transform(helpers, lambda name, n: format(
        '{} ({}, {:.0f}%)', name, helper_relations[n], 100 * helper_probabilities[n]
    ))[:2], ', '), '')
"""


def _count_columns(word: str) -> str:
    """With two kinds of count in one list, each row says which it is."""
    signal = ", bug_signal as kind" if word == "bugs or fixes" else ""
    return f'expected_bugs::decimal(18, 1) as "{word}"{signal}'


def print_attention(forecast: Forecast, answer: Answer, form: Format = Format.TABLE) -> None:
    connection = forecast.connection
    if fetch_value(connection, "select true from ml.neglect_forecast limit 1"):
        risk = 'round(100 * neglect_probability)::int as "neglect %"'
        legend = "neglect: the chance that a bug comes and no upload follows in time."
    elif fetch_value(connection, "select true from ml.upload_forecast limit 1"):
        risk = 'round(100 * no_upload_probability)::int as "idle %"'
        legend = "With no bug reports, the rank rests on absence. idle: the chance of no upload."
    else:
        risk = _count_columns(word := bug_word(connection))
        legend = f"With no uploads, the rank rests on the {word} expected."
    deserted = 'who_stays as "who stays",' * bool(answer.leavers)
    shown = f"""
        rank, package, {deserted} {risk},
        round(100 * orphan_probability)::int as "orphan %",
        transitive_dependent_count as reach, {_ASK} as ask, reason
    """
    title = f"Most in need of help, {forecast.present.span}{without_phrase(answer.leavers)}"
    print_answer(forecast, answer, form, title=title, shown=shown, if_empty=_NO_MATCH)
    if form is Format.TABLE:
        note(
            f"{legend} orphan: that it loses its maintainer within a year. reach: packages that "
            "need it, directly or not. ask: who is likeliest to work on it, if anybody does. "
            "A dash is unknown, or for ask that nobody stands out.",
            "dim",
        )


def print_bugs(
    forecast: Forecast, answer: Answer, form: Format = Format.TABLE, *, risers: bool = False
) -> None:
    word, present = bug_word(forecast.connection), forecast.present
    shown = f"""
        {"rise, " if risers else ""} rank, package, {_count_columns(word)},
        low || ' to ' || high as "80% range", reason
    """
    title = (
        f"Biggest risers in {word} before {present.day}"
        if risers
        else f"Most {word} expected, {present.span}"
    )
    print_answer(forecast, answer, form, title=title, shown=shown, if_empty=_NO_MATCH)


def print_summary(filters: Filters) -> None:
    """The top of each list that there is."""
    with answering() as forecast:
        condition = filters.condition(forecast.connection)
        if forecast.has("attention"):
            print_attention(forecast, ask_attention(forecast, condition, SUMMARY_PACKAGE_COUNT))
        if forecast.has("bugs"):
            print_bugs(forecast, ask_bugs(forecast, condition, SUMMARY_PACKAGE_COUNT))
        if forecast.has("developers"):
            # For the packages with the most bugs or, with no bug forecast, the most need.
            query = f"""
                with shown as (
                    select package, helpers, coalesce(bugs.rank, attention.rank) as place
                    from reports.rpt_attention as attention
                    left join reports.rpt_bug_forecast as bugs using (package)
                    where helpers != [] and {condition.sql} order by place, package limit ?
                )
                select package, developer, round(100 * probability)::int as "chance %", reason
                from reports.rpt_developer_forecast join shown using (package)
                where list_contains(helpers, developer)
                qualify row_number() over (partition by package order by rank, developer) <= ?
                order by place, package, rank
            """
            limits = [*condition.parameters, SUMMARY_PACKAGE_COUNT, SUMMARY_DEVELOPER_COUNT]
            title, answer = f"Likely developers, {forecast.present.span}", Answer(query, limits)
            print_answer(forecast, answer, title=title, if_empty="None was seen lately.")
