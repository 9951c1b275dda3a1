-- Which packages have lost everyone who carried them, and what is at stake?
with

carriers as (select * from {{ ref('rpt_package_carriers') }}),

developers as (select * from {{ ref('rpt_developers') }}),

attention as (select * from {{ ref('rpt_attention') }}),

deserted as (
    select
        package,
        list(developer order by developer) as gone_quiet
    from carriers
    inner join developers using (developer)
    group by package
    having bool_and(developers.is_active is false)
)

select
    package,
    deserted.gone_quiet,
    attention.expected_bugs,
    attention.transitive_dependent_count,
    attention.helpers
from deserted
inner join attention using (package)
order by attention.rank
