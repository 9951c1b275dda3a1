with

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

identities as (select * from {{ ref('int_identities') }}),

signers as (select * from {{ ref('int_signers') }}),

contributions as (select * from {{ ref('int_contributions') }}),

developers as (select * from {{ ref('int_cutoff_developers') }}),

developers_then as (
    select distinct
        contributions.cutoff_index,
        contributions.package,
        identities.developer_id
    from contributions
    inner join cutoffs on contributions.cutoff_index = cutoffs.cutoff_index
    inner join identities
        on cutoffs.as_of_date = identities.as_of_date
        and contributions.signature_id = identities.signature_id
),

-- Any of a person's signatures may be the id of a candidate.
answers as (
    select
        developers_then.cutoff_index,
        developers_then.package,
        identities.signature_id as developer_id,
        true as is_developer,
        false as is_hit
    from developers_then
    inner join cutoffs using (cutoff_index)
    inner join identities
        on cutoffs.as_of_date = identities.as_of_date
        and developers_then.developer_id = identities.developer_id
    union all
    select
        developers.cutoff_index,
        developers.package,
        signers.signature_id as developer_id,
        false as is_developer,
        true as is_hit
    from developers
    inner join signers using (developer)
)

select
    cutoff_index,
    package,
    developer_id,
    bool_or(is_developer) as is_developer,
    bool_or(is_hit) as is_hit
from answers
group by cutoff_index, package, developer_id
