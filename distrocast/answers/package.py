"""What is known of one package."""

from enum import StrEnum

from distrocast.answers.forecast import Answer, Forecast
from distrocast.answers.names import find_package


class Part(StrEnum):
    SUMMARY = "summary"
    HISTORY = "history"
    NEIGHBOURS = "neighbours"
    PEOPLE = "people"
    BUGS = "bugs"


_QUERIES = {
    Part.SUMMARY: """
        select packages.*, attention.rank as attention_rank, bugs.rank as bug_rank,
            bugs.release as bug_release, (select as_of_date from marts.dim_present) as as_of_date,
            bugs.expected_bugs, bugs.low, bugs.high, bugs.reason, attention.no_upload_probability,
            attention.neglect_probability, attention.orphan_probability, attention.is_orphaned,
            attention.reason as attention_reason
        from reports.rpt_packages as packages
        left join reports.rpt_attention as attention using (package)
        left join reports.rpt_bug_forecast as bugs using (package)
        where package = $package
    """,
    Part.HISTORY: """
        select release, if(is_listed, version, null) as version, bug_count, (
            select list(developer order by upload_count desc, developer)
            from marts.fct_package_developers as people
            where people.package = $package and people.release = releases.release
        ) as developers
        from marts.fct_package_releases join marts.dim_releases as releases using (release)
        where package = $package and release_date <= (select until_date from marts.dim_present)
            and (is_listed or bug_count is not null or developer_count is not null)
        order by release_index desc
    """,
    Part.NEIGHBOURS: """
        with edges as (
            select if(package = $package, 'dependency', 'dependent') as role,
                if(package = $package, depends_on, package) as package, via
            from reports.rpt_dependencies where $package in (package, depends_on)
        )
        select role, package, via, expected_bugs
        from edges left join reports.rpt_bug_forecast using (package)
        order by expected_bugs desc, package, role
    """,
    Part.PEOPLE: """
        select * exclude (package) from reports.rpt_developer_forecast
        where package = $package order by rank, developer
    """,
    Part.BUGS: """
        select release, created_at::date as "date", bug_id, url
        from marts.fct_bugs where package = $package
            and created_at < (select as_of_date from marts.dim_present)
        order by created_at desc, bug_id
    """,
}


def ask_package(forecast: Forecast, name: str, part: Part) -> Answer:
    return about_package(find_package(forecast.connection, name), part)


def about_package(source: str, part: Part) -> Answer:
    return Answer(_QUERIES[part], {"package": source})
