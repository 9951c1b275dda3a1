with

cutoffs as (select * from {{ ref('int_cutoffs') }}),

upload_cutoffs as (select * from {{ ref('int_upload_cutoffs') }}),

{% if var('paper') %}

    upload_releases as (select * from {{ ref('int_upload_releases') }}),

    uploads as (select * from {{ ref('int_uploads') }}),

    packages as (select * from {{ ref('int_cutoff_packages') }}),

    coverage as (select * from {{ ref('int_cutoff_coverage') }}),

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
            packages.cutoff_index,
            packages.package,
            first(
                shipped.upload_id
                order by shipped.uploaded_at desc, shipped.upload_id asc
            ) as upload_id
        from packages
        inner join cutoffs using (cutoff_index)
        inner join coverage
            on packages.cutoff_index = coverage.cutoff_index
            and packages.package = coverage.package
        inner join shipped
            on packages.package = shipped.package
            and packages.cutoff_index >= shipped.release_index
        where
            cutoffs.release is not null
            and coverage.is_cycle_observed
            and (shipped.version != packages.indexed_version) is not true
        group by packages.cutoff_index, packages.package
        union all by name
        select upload_cutoffs.* from upload_cutoffs
        inner join cutoffs using (cutoff_index)
        where cutoffs.release is null
    )

{% else %}

    credits as (select * from upload_cutoffs)

{% endif %}

select
    cutoff_index,
    credits.upload_id,
    cutoff_index = min(cutoff_index) over (
        partition by credits.upload_id, cutoffs.first_cutoff_index
    ) as is_new
from credits
inner join cutoffs using (cutoff_index)
