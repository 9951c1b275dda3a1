with

packages as (select * from {{ ref('int_cycle_packages') }}),

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

coverage as (select * from {{ ref('int_cutoff_coverage') }}),

developers as (select * from {{ ref('int_cutoff_developers') }}),

signers as (select * from {{ ref('int_signers') }}),

last_people as (
    select
        cutoff_index,
        package,
        developer_id
    from {{ ref('int_package_people') }}
    qualify releases_since_last
        = min(releases_since_last) over (partition by cutoff_index, package)
),

kept as (
    select distinct
        last_people.cutoff_index,
        last_people.package
    from last_people
    inner join signers on last_people.developer_id = signers.signature_id
    semi join developers using (cutoff_index, package, developer)
),

staffed as (
    select distinct
        cutoff_index,
        package
    from developers
    where is_set_complete
),

uploaded as (
    select distinct
        upload_cutoffs.cutoff_index,
        uploads.package
    from {{ ref('int_upload_cutoffs') }} as upload_cutoffs
    inner join {{ ref('fct_uploads') }} as uploads using (upload_id)
)

select
    packages.cutoff_index,
    -- Between releases, a cycle goes by the day that it is predicted from.
    coalesce(cutoffs.release, cutoffs.cycle_start_date::varchar) as release,
    packages.package,
    row_number() over (order by packages.cutoff_index, packages.package)
        as list_id,
    packages.is_present,
    cutoffs.follows_present
    and packages.is_present
    and previous.has_current_people is true as is_forecast,
    previous.has_current_uploads is true as has_current_uploads,
    staffed.package is not null as has_developers,
    -- No model needs the candidates of a cycle that passed without work.
    has_developers or coverage.is_cycle_observed is not true as has_list,
    has_developers and packages.last_developer_id is not null as is_eligible,
    -- None of the package's latest developers stays.
    is_eligible and kept.package is null as is_handover,
    previous.is_cycle_observed is true as is_previous_cycle_observed,
    if(coverage.is_cycle_observed, uploaded.package is null, null) as is_idle,
    -- An order with no meaning, from which a fit takes as many as it can use.
    row_number() over (
        partition by packages.cutoff_index, has_developers
        order by md5(concat(
            coalesce(cutoffs.release, cutoffs.cycle_start_date::varchar),
            packages.package
        ))
    ) as draw_number
from packages
inner join cutoffs using (cutoff_index)
left join staffed using (cutoff_index, package)
left join kept using (cutoff_index, package)
left join uploaded using (cutoff_index, package)
left join coverage using (cutoff_index, package)
left join coverage as previous
    on packages.cutoff_index - 1 = previous.cutoff_index
    and packages.package = previous.package
