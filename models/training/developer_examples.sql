{{ config(materialized='batched_table') }}

with

candidates as (select * from {{ ref('paper_developer_candidates') }}),

outcomes as (
    select * from {{ ref('int_cycle_outcomes') }}
    where is_eligible and {{ in_batch() }}
),

answers as (
    select * from {{ ref('int_match_outcomes') }}
    where {{ in_batch() }}
),

signers as (select * from {{ ref('int_signers') }})

select
    candidates.*,
    signers.developer,
    outcomes.cutoff_index,
    outcomes.list_id,
    outcomes.is_eligible,
    outcomes.is_handover,
    answers.is_developer is true as is_developer,
    answers.is_hit is true as is_hit,
    -- sequence_of_sets learns from the whole history of a package's own people.
    -- No model needs the neighbours' people from more than K releases ago.
    if(
        candidates.is_own,
        'infinity'::float,
        {{ var('developer_history_releases') }}
    ) as training_releases
from candidates
inner join outcomes using (release, package)
inner join signers on candidates.developer_id = signers.signature_id
left join answers
    on outcomes.cutoff_index = answers.cutoff_index
    and candidates.package = answers.package
    and candidates.developer_id = answers.developer_id
