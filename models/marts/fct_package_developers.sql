with

contributions as (select * from {{ ref('int_contributions') }}),

signers as (select * from {{ ref('int_signers') }}),

coverage as (select * from {{ ref('int_package_coverage') }}),

releases as (select * from {{ ref('int_release_windows') }}),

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
    releases.release,
    developers.package,
    developers.developer,
    developers.upload_count,
    bool_or(developers.is_given or coverage.is_cycle_observed is true) over (
        partition by developers.release_index, developers.package
    ) as is_set_complete,
    developers.release_index
from developers
inner join releases on developers.release_index = releases.release_index
left join coverage
    on developers.release_index = coverage.release_index
    and developers.package = coverage.package
order by developers.release_index, developers.package, developers.developer
