{{ config(materialized='batched_table') }}

with

candidates as (select * from {{ ref('paper_developer_candidates') }}),

releases as (
    select * from {{ ref('dim_releases') }}
    where {{ in_batch() }}
),

package_releases as (
    select * from {{ ref('int_package_releases') }}
    where {{ in_batch('release_index + 1') }}
),

answers as (
    select * from {{ ref('int_match_outcomes') }}
    where {{ in_batch() }}
),

signers as (select * from {{ ref('int_signers') }}),

outcomes as (
    select * from {{ ref('int_cycle_outcomes') }}
    where is_eligible and {{ in_batch() }}
),

named_candidates as (
    select
        candidates.*,
        releases.release_index,
        releases.release_index = releases.developer_forecast_index
            as is_forecast,
        signers.developer
    from candidates
    inner join releases on candidates.release = releases.release
    inner join signers on candidates.developer_id = signers.signature_id
)

select
    named.*,
    outcomes.is_eligible is true as is_eligible,
    if(outcomes.is_eligible, answers.is_developer is true, null) as is_developer,
    if(outcomes.is_eligible, answers.is_hit is true, null) as is_hit,
    outcomes.is_handover is true as is_handover
from named_candidates as named
left join outcomes
    on named.release_index = outcomes.release_index
    and named.package = outcomes.package
left join answers
    on named.release_index = answers.release_index
    and named.package = answers.package
    and named.developer_id = answers.developer_id
left join package_releases as previous
    on named.release_index - 1 = previous.release_index
    and named.package = previous.package
-- A forecast is for the packages that have not been removed.
where
    outcomes.is_eligible
    or (named.is_forecast and previous.package is not null)
