with

contributions as (select * from {{ ref('int_contributions') }}),

signers as (select * from {{ ref('int_signers') }}),

coverage as (select * from {{ ref('int_cutoff_coverage') }}),

developers as (
    select
        contributions.cutoff_index,
        contributions.package,
        signers.developer,
        sum(contributions.upload_count)::bigint as upload_count,
        bool_or(contributions.is_given) as is_given
    from contributions
    inner join signers on contributions.signature_id = signers.signature_id
    group by all
)

select
    developers.cutoff_index,
    developers.package,
    developers.developer,
    developers.upload_count,
    bool_or(developers.is_given or coverage.is_cycle_observed is true) over (
        partition by developers.cutoff_index, developers.package
    ) as is_set_complete
from developers
left join coverage
    on developers.cutoff_index = coverage.cutoff_index
    and developers.package = coverage.package
