{{ config(materialized='view') }}

with

present as (
    select * from {{ ref('dim_present') }}
    where {{ run_is_current(source('ml', 'runs'), ref('build')) }}
),

bugs as (select * from {{ source('ml', 'bug_forecast') }}),

uploads as (select * from {{ source('ml', 'upload_forecast') }}),

neglect as (select * from {{ source('ml', 'neglect_forecast') }}),

orphans as (select * from {{ source('ml', 'orphan_forecast') }}),

packages as (
    select * from {{ ref('rpt_packages') }}
    inner join {{ ref('int_attention_facts') }} using (package)
),

helpers as (
    select
        package,
        arg_min(developer, rank, 3) as helpers,
        arg_min(relation, rank, 3) as helper_relations,
        arg_min(probability, rank, 3) as helper_probabilities
    from {{ ref('rpt_developer_forecast') }}
    where role != 'gone quiet' and probability >= {{ var('least_chance') }}
    group by package
),

facts as (
    select
        packages.*,
        present.as_of_date,
        bugs.expected_bugs,
        uploads.no_upload_probability,
        neglect.probability as neglect_probability,
        if(packages.is_orphaned, null, orphans.probability)
            as orphan_probability,
        count(bugs.expected_bugs) over () > 0 as has_bugs,
        count(uploads.no_upload_probability) over () > 0 as has_uploads
    from packages
    left join bugs using (package)
    left join uploads using (package)
    left join neglect using (package)
    left join orphans using (package)
    cross join present
    qualify has_bugs or has_uploads
),

-- A package whose uploads are unknown is not one that nobody uploads, so among
-- packages whose uploads are known it has no risk.
scored as (
    select
        *,
        case
            when neglect_probability is not null then 'neglect'
            when no_upload_probability is not null then 'absence'
            when not has_uploads and expected_bugs is not null then 'bugs'
        end as risk_basis,
        round(case risk_basis
            when 'neglect' then neglect_probability
            when 'absence'
                then {{ var('untracked_bug_chance') }} * no_upload_probability
                    * greatest(absence, orphan_probability)
            when 'bugs' then expected_bugs / (1 + expected_bugs)
        end, 9) as risk,
        round(risk * sqrt(importance), 9) as score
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
    ranked.bug_signal,
    ranked.risk,
    ranked.risk_basis,
    ranked.importance,
    ranked.neglect_probability,
    ranked.orphan_probability,
    ranked.is_orphaned,
    ranked.install_count,
    ranked.waiting_bug_count,
    coalesce(helpers.helper_relations, []) as helper_relations,
    coalesce(helpers.helper_probabilities, []) as helper_probabilities,
    ranked.reason
from ranked
left join helpers using (package)
order by ranked.rank
