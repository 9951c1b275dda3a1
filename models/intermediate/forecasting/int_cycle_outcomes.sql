with

packages as (select * from {{ ref('int_cycle_packages') }}),

releases as (select * from {{ ref('int_releases') }}),

coverage as (select * from {{ ref('int_package_coverage') }}),

staffed as (
    select distinct
        release_index,
        package
    from {{ ref('int_package_developers') }}
    where is_set_complete
),

uploaded as (
    select distinct
        upload_releases.release_index,
        uploads.package
    from {{ ref('int_upload_releases') }} as upload_releases
    inner join {{ ref('int_uploads') }} as uploads using (upload_id)
)

select
    packages.release_index,
    packages.release,
    packages.package,
    packages.is_present,
    packages.listing_index = packages.release_index as is_joining,
    packages.release_index = releases.developer_forecast_index
    and packages.is_present as is_forecast,
    staffed.package is not null as has_developers,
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
left join uploaded using (release_index, package)
left join coverage using (release_index, package)
left join coverage as previous
    on packages.release_index - 1 = previous.release_index
    and packages.package = previous.package
