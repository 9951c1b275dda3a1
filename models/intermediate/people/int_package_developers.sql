with

contributions as (select * from {{ ref('int_contributions') }}),

signers as (select * from {{ ref('int_signers') }}),

coverage as (select * from {{ ref('int_cycle_coverage') }}),

developers as (
    select
        contributions.release_index,
        contributions.package,
        signers.developer,
        sum(contributions.upload_count)::bigint as upload_count,
        bool_or(contributions.is_given) as is_given
    from contributions
    inner join signers on contributions.signature_id = signers.signature_id
    group by all
)

select
    developers.* exclude (is_given),
    bool_or(developers.is_given or coverage.is_cycle_observed is true) over (
        partition by developers.release_index, developers.package
    ) as is_set_complete
from developers
left join coverage
    on developers.release_index = coverage.release_index
    and developers.package = coverage.package
