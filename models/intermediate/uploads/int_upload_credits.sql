with

upload_releases as (select * from {{ ref('int_upload_releases') }}),

{% if var('paper') %}

    uploads as (select * from {{ ref('int_uploads') }}),

    package_releases as (select * from {{ ref('int_package_releases') }}),

    coverage as (select * from {{ ref('int_package_coverage') }}),

    -- An untouched package keeps a signer from before the calendar began.
    shipped as (
        select
            uploads.*,
            coalesce(upload_releases.release_index, 0) as release_index
        from uploads
        inner join upload_releases using (upload_id)
        where
            upload_releases.release_index is not null
            or upload_releases.exclusion_reason = 'before_calendar'
    ),

    -- The version that the index names or, with no index, the newest upload.
    credits as (
        select
            packages.release_index,
            packages.package,
            first(
                shipped.upload_id
                order by shipped.uploaded_at desc, shipped.upload_id asc
            ) as upload_id
        from package_releases as packages
        inner join coverage
            on packages.release_index = coverage.release_index
            and packages.package = coverage.package
        inner join shipped
            on packages.package = shipped.package
            and packages.release_index >= shipped.release_index
        where
            coverage.is_cycle_observed
            and (shipped.version != packages.indexed_version) is not true
        group by packages.release_index, packages.package
    )

{% else %}

    credits as (
        select * from upload_releases
        where exclusion_reason is null
    )

{% endif %}

select
    release_index,
    upload_id,
    release_index = min(release_index) over (partition by upload_id) as is_new
from credits
