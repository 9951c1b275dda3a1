{{ config(materialized='cached_table') }}

with

candidates as (select * from {{ ref('developer_candidates') }}),

releases as (
    select * from {{ ref('int_release_cycles') }}
    where {{ in_batch() }}
),

package_releases as (
    select * from {{ ref('int_package_releases') }}
    where {{ in_batch('release_index + 1') }}
),

developers_then as (
    select * from {{ ref('int_release_day_developers') }}
    where {{ in_batch() }}
),

identities as (select * from {{ ref('int_identities') }}),

signers as (select * from {{ ref('int_signers') }}),

developers as (
    select * from {{ ref('int_package_developers') }}
    where {{ in_batch() }}
),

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
        signers.developer,
        identities.developer_id as id_on_release_day
    from candidates
    inner join releases on candidates.release = releases.release
    inner join signers on candidates.developer_id = signers.signature_id
    inner join identities
        on releases.release_date = identities.as_of_date
        and candidates.developer_id = identities.signature_id
)

select
    named.* exclude (id_on_release_day),
    outcomes.is_eligible is true as is_eligible,
    if(outcomes.is_eligible, developers_then.package is not null, null)
        as is_developer,
    if(outcomes.is_eligible, developers.package is not null, null) as is_hit,
    outcomes.is_handover is true as is_handover
from named_candidates as named
left join outcomes
    on named.release_index = outcomes.release_index
    and named.package = outcomes.package
left join developers_then
    on named.release_index = developers_then.release_index
    and named.package = developers_then.package
    and named.id_on_release_day = developers_then.developer_id
left join developers
    on named.release_index = developers.release_index
    and named.package = developers.package
    and named.developer = developers.developer
left join package_releases as previous
    on named.release_index - 1 = previous.release_index
    and named.package = previous.package
-- A forecast is for the packages that have not been removed.
where
    outcomes.is_eligible
    or (named.is_forecast and previous.package is not null)
