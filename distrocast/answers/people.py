"""The people of a package, and the packages of a person."""

from collections.abc import Sequence

from distrocast.answers.filters import Condition
from distrocast.answers.forecast import Answer, Forecast
from distrocast.answers.leavers import leave_out
from distrocast.answers.names import find_developer, find_package
from warehouse.connection import Connection, fetch_column, fetch_value
from warehouse.present import Present
from warehouse.terminal import note


def ask_developers(
    forecast: Forecast, name: str, limit: int | None, without: Sequence[str]
) -> Answer:
    forecast.require("developers")
    package = find_package(forecast.connection, name)
    gather_people(forecast.connection, package, without)
    if reason := why_people_are_unknown(forecast.connection, package, forecast.present):
        note(reason)
    query = "from own_people where role != 'gone quiet' order by rank, developer limit ?"
    return Answer(query, [limit])


def gather_people(connection: Connection, package: str, without: Sequence[str]) -> list[str]:
    """Fill the temporary table `own_people`. Returns the leavers' display names."""
    leavers = leave_out(connection, without)
    query = "create or replace temp table own_people as from chances where package = ?"
    connection.execute(query, [package])
    return leavers


def why_people_are_unknown(connection: Connection, package: str, present: Present) -> str | None:
    query = "select (status, carrier_count is null) from reports.rpt_packages where package = ?"
    status, is_unknown = fetch_value(connection, query, package)
    if status != "present":
        return f"{package} is not forecast: as of {present.day}, it is {status}."
    if is_unknown:
        return (
            f"The uploads of {package} are not loaded up to {present.day}: its people are unknown."
        )
    return None


def ask_developer(forecast: Forecast, condition: Condition, name: str, limit: int | None) -> Answer:
    """The limit holds for each of the two relations."""
    forecast.require("developers")
    person = find_developer(forecast.connection, name)
    _note_if_unavailable(forecast.connection, person)
    query = f"""
        with packages as (
            select 'alone' as relation, developer, package, null::double as probability,
                'last worked on it on ' || last_worked_date as reason
            from reports.rpt_package_carriers where is_alone
            union all
            select 'would suit', developer, package, probability, reason
            from reports.rpt_developer_forecast, training.build
            where role = 'could take over' and relation != 'maintainer'
                and round(100 * probability) >= round(100 * least_chance)
        )
        select packages.*, attention.rank as attention_rank
        from packages left join reports.rpt_attention as attention using (package)
        where developer = ? and {condition.sql}
        qualify row_number() over (
            partition by relation order by probability desc, attention_rank, package
        ) <= coalesce(?, 1e18)
        order by relation, probability desc, attention_rank, package
    """
    return Answer(query, [person, *condition.parameters, limit])


def _note_if_unavailable(connection: Connection, person: str) -> None:
    for remark in fetch_column(
        connection,
        """
        select case
            when is_opted_out then developer || ' has opted out of suggestions.'
            when not is_active
                then developer || ' has gone quiet since ' || last_seen_date || '.'
            else developer || ' was last seen on a loaded package on ' || last_seen_date || '.'
        end
        from reports.rpt_developers where developer = ? and (is_opted_out or is_active is not true)
        """,
        person,
    ):
        note(remark)
