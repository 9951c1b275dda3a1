{{ config(materialized='view') }}

with

parts as (
    select * from {{ ref('rpt_attention_parts') }}
    where
        command = 'forecast'
        and {{ run_is_current(source('ml', 'runs'), ref('build')) }}
),

releases as (select * from {{ ref('dim_releases') }}),

packages as (select * from {{ ref('rpt_packages') }}),

suggestions as (select * from {{ ref('rpt_developer_forecast') }}),

helpers as (
    select
        package,
        -- Whoever has no rank joined after the day that the forecast sees.
        arg_min(developer, (coalesce(rank, 0), developer), 3) as helpers
    from suggestions
    where role != 'gone quiet'
    group by package
),

facts as (
    select
        packages.*,
        releases.release as attention_release,
        parts.expected_bugs,
        -- Part of the six months may have passed, and shown somebody there.
        if(
            packages.last_uploaded_at >= releases.release_date
            and parts.no_upload_probability is not null,
            0,
            parts.no_upload_probability
        ) as no_upload_probability,
        count(parts.no_upload_probability) over () > 0 as has_uploads
    from parts
    inner join releases using (release_index)
    inner join packages using (package)
),

scored as (
    select
        *,
        -- A package whose uploads are unknown is not one that nobody uploads.
        if(
            has_uploads and no_upload_probability is null,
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
    ranked.attention_release as release,
    ranked.score,
    ranked.expected_bugs,
    ranked.dependent_count,
    ranked.transitive_dependent_count,
    ranked.no_upload_probability,
    ranked.last_uploaded_at,
    ranked.carrier_count,
    coalesce(helpers.helpers, []) as helpers
from ranked
left join helpers using (package)
order by ranked.rank
