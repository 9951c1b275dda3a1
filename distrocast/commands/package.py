"""`distrocast package`."""

import json
from typing import Annotated

import typer

from distrocast.answers.forecast import Answer, Forecast
from distrocast.answers.names import find_package
from distrocast.answers.package import Part, about_package
from distrocast.commands import options
from distrocast.commands.people import print_people
from distrocast.commands.printing import answering, print_answer
from warehouse.cells import json_records
from warehouse.commands import DatabaseOption
from warehouse.connection import columns_and_rows, fetch_value
from warehouse.labels import note_if_simulated, simulated_mark
from warehouse.terminal import Format, say

_TABLE_ROW_COUNT = 10


def package(
    name: options.PackageArgument,
    part: Annotated[
        Part | None, typer.Option(help="Only this part, in full. Default for csv: history.")
    ] = None,
    output_format: options.FormatOption = Format.TABLE,
    db: DatabaseOption = None,
) -> None:
    """Show a package: its forecast, history, neighbours, people, and links to its bugs."""
    with answering() as forecast:
        source = find_package(forecast.connection, name)
        if part or output_format is Format.CSV:
            part = part or Part.HISTORY
            answer = about_package(source, part)
            print_answer(forecast, answer, output_format, title=f"{source}: {part}")
        elif output_format is Format.JSON:
            note_if_simulated(forecast.connection)
            parts = {str(each): _records(forecast, about_package(source, each)) for each in Part}
            (summary,) = parts.pop(Part.SUMMARY)
            print(json.dumps({**summary, **parts}, indent=2, default=str))
        else:
            _print_package(forecast, source)


def _records(forecast: Forecast, answer: Answer, shown: str = "*") -> list[dict[str, object]]:
    query = f"select {shown} from ({answer.query})"
    return json_records(*columns_and_rows(forecast.connection.execute(query, answer.parameters)))


def _print_package(forecast: Forecast, source: str) -> None:
    connection, present = forecast.connection, forecast.present
    query = "select bug_signal from reports.rpt_packages where package = ?"
    word = "fixes" if fetch_value(connection, query, source) == "fixes" else "bugs"
    say(f"{source}, as of {present.day}{simulated_mark(connection)}", "bold")
    facts = f"""
        nullif(status, 'present') as status,
        version, component, section, maintainer, size_bytes as "size in bytes",
        dependent_count || ' direct, ' || transitive_dependent_count || ' in all' as dependents,
        last_uploaded_at::date || coalesce(' by ' || last_uploader, '')
            as "last {present.upload_noun}",
        carrier_count as "people in 30 months", attention_rank as "attention rank",
        attention_reason as evidence,
        round(100 * neglect_probability)::int || '%' as "chance of neglect",
        round(100 * orphan_probability)::int || '%' as "chance of orphaning",
        round(expected_bugs, 1) || ' by {present.until} (80%: ' || low || ' to '
            || high || '), rank ' || bug_rank as "expected {word}",
        reason, round(100 * no_upload_probability)::int || '%' as "chance of no upload"
    """
    for label, value in _records(forecast, about_package(source, Part.SUMMARY), facts)[0].items():
        if value is not None:
            say(f"  {label + ':':25}{value}")
    tables = {
        Part.HISTORY: ("Latest releases", f"* rename (bug_count as {word})"),
        Part.NEIGHBOURS: (
            f"Neighbours with the most {word} expected",
            f"role, package, via, expected_bugs::decimal(18, 1) as {word}",
        ),
        Part.BUGS: (f"Latest {word}", "* rename (bug_id as id)"),
    }
    for part, (title, columns) in tables.items():
        whole = about_package(source, part)
        top = Answer(f"from ({whole.query}) limit {_TABLE_ROW_COUNT}", whole.parameters)
        print_answer(forecast, top, title=f"{title} (all: --part {part})", shown=columns)
    print_people(forecast, source, [], _TABLE_ROW_COUNT)
