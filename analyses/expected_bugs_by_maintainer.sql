-- Which maintainers and teams should expect the most bugs, and from where?
with

forecast as (select * from {{ ref('rpt_bug_forecast') }}),

packages as (select * from {{ ref('rpt_packages') }})

select
    packages.maintainer,
    count(*) as package_count,
    sum(forecast.expected_bugs) as expected_bugs,
    sum(forecast.previous_bug_count) as previous_bug_count,
    arg_min(package, forecast.rank, 3) as worst_packages
from forecast
inner join packages using (package)
group by packages.maintainer
order by expected_bugs desc, packages.maintainer asc
