{{ config(materialized='view') }}

with

forecast as not materialized (
    select * from {{ source('ml', 'developer_forecast') }}
),

reasons as (select * from {{ ref('int_developer_reasons') }}),

developers as (select * from {{ ref('rpt_developers') }}),

carriers as not materialized (
    select * from {{ ref('rpt_package_carriers') }}
),

facts as (select * from {{ ref('int_attention_facts') }}),

present as (
    select * from {{ ref('dim_present') }}
    where {{ run_is_current(source('ml', 'runs'), ref('build')) }}
),

-- Not a full join, which would be worked out for every package to look one up.
people as (
    select
        forecast.* exclude (release, as_of_date),
        carriers.is_current
    from forecast
    left join carriers using (package, developer)
    union all by name
    -- The model does not see an upload that no release has shipped yet.
    select
        package,
        developer,
        is_current,
        last_worked_date
    from carriers
    anti join forecast using (package, developer)
    where is_current
)

select
    package,
    people.rank,
    developer,
    present.release,
    people.probability,
    case
        when people.is_current then 'there now'
        when developers.is_active then 'could take over'
        when not developers.is_active then 'gone quiet'
        else 'not seen lately'
    end as role,
    developers.package_count,
    coalesce('worked on it on ' || people.last_worked_date, reasons.reason)
        as reason,
    present.as_of_date,
    developers.last_seen_date,
    case
        when developer = facts.maintainer_developer then 'maintainer'
        when people.is_current then 'there now'
        when people.releases_since_last is not null then 'there before'
        else 'outsider'
    end as relation
from people
inner join developers using (developer)
left join reasons using (package, developer_id)
left join facts using (package)
cross join present
where
    not developers.is_opted_out
    -- Somebody not seen lately matters only as part of the package's own past.
    and (developers.is_active or people.releases_since_last is not null)
