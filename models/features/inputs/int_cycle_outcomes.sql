with

packages as (select * from {{ ref('int_cycle_packages') }}),

releases as (select * from {{ ref('dim_releases') }}),

coverage as (select * from {{ ref('int_package_coverage') }}),

developers as (select * from {{ ref('fct_package_developers') }}),

signers as (select * from {{ ref('int_signers') }}),

last_people as (
    select
        release_index,
        package,
        developer_id
    from {{ ref('int_package_people') }}
    qualify releases_since_last
        = min(releases_since_last) over (partition by release_index, package)
),

kept as (
    select distinct
        last_people.release_index,
        last_people.package
    from last_people
    inner join signers on last_people.developer_id = signers.signature_id
    semi join developers using (release_index, package, developer)
),

staffed as (
    select distinct
        release_index,
        package
    from developers
    where is_set_complete
),

uploaded as (
    select distinct
        release_index,
        package
    from {{ ref('fct_uploads') }}
)

select
    packages.release_index,
    packages.release,
    packages.package,
    row_number() over (order by packages.release_index, packages.package)
        as list_id,
    packages.is_present,
    packages.listing_index = packages.release_index as is_joining,
    packages.release_index = releases.developer_forecast_index
    and packages.is_present as is_forecast,
    staffed.package is not null as has_developers,
    has_developers and packages.last_developer_id is not null as is_eligible,
    -- None of the package's latest developers stays.
    is_eligible and kept.package is null as is_handover,
    previous.is_cycle_observed is true as is_previous_cycle_observed,
    if(coverage.is_cycle_observed, uploaded.package is null, null) as is_idle,
    -- An order with no meaning, from which a fit takes as many as it can use.
    row_number() over (
        partition by packages.release_index, has_developers
        order by md5(packages.release || packages.package)
    ) as draw_number
from packages
inner join releases using (release_index)
left join staffed using (release_index, package)
left join kept using (release_index, package)
left join uploaded using (release_index, package)
left join coverage using (release_index, package)
left join coverage as previous
    on packages.release_index - 1 = previous.release_index
    and packages.package = previous.package
