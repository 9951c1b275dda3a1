-- Whose leaving would leave the most expected bugs with nobody?
with

carriers as (select * from {{ ref('rpt_package_carriers') }}),

developers as (select * from {{ ref('rpt_developers') }}),

forecast as (select * from {{ ref('rpt_bug_forecast') }})

select
    developer,
    count(*) as sole_package_count,
    sum(forecast.expected_bugs) as expected_bugs,
    arg_min(package, forecast.rank, 3) as worst_packages
from carriers
inner join developers using (developer)
left join forecast using (package)
where carriers.is_alone and developers.is_active
group by developer
order by expected_bugs desc, sole_package_count desc, developer asc
