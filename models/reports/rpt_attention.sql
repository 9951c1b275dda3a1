{{ config(materialized='view') }}

with

present as (
    select * from {{ ref('dim_present') }}
    where {{ run_is_current(source('ml', 'runs'), ref('build')) }}
),

bugs as (select * from {{ source('ml', 'bug_forecast') }}),

uploads as (select * from {{ source('ml', 'upload_forecast') }}),

packages as (
    select * from {{ ref('rpt_packages') }}
    where status = 'present'
),

suggestions as (select * from {{ ref('rpt_developer_forecast') }}),

helpers as (
    select
        package,
        -- Whoever has no rank made an upload that the forecast does not see.
        arg_min(developer, (coalesce(rank, 0), developer), 3) as helpers
    from suggestions
    where role != 'gone quiet'
    group by package
),

facts as (
    select
        packages.*,
        present.as_of_date,
        bugs.expected_bugs,
        uploads.no_upload_probability,
        count(bugs.expected_bugs) over () > 0 as has_bugs,
        count(uploads.no_upload_probability) over () > 0 as has_uploads
    from packages
    left join bugs using (package)
    left join uploads using (package)
    cross join present
    qualify has_bugs or has_uploads
),

scored as (
    select
        *,
        -- A package whose uploads are unknown is not one that nobody uploads.
        if(
            has_uploads and no_upload_probability is null
            or has_bugs and expected_bugs is null,
            null,
            {{ attention_score() }}
        ) as score
    from facts
),

ranked as (
    select
        *,
        row_number() over (
            order by score desc, expected_bugs desc, package asc
        ) as rank
    from scored
)

select
    ranked.rank,
    ranked.package,
    ranked.release,
    ranked.score,
    ranked.expected_bugs,
    ranked.dependent_count,
    ranked.transitive_dependent_count,
    ranked.no_upload_probability,
    ranked.last_uploaded_at,
    ranked.carrier_count,
    coalesce(helpers.helpers, []) as helpers,
    ranked.as_of_date,
    ranked.bug_signal
from ranked
left join helpers using (package)
order by ranked.rank
