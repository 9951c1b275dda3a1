with

uploads as (select * from {{ ref('int_uploads') }}),

releases as (select * from {{ ref('int_release_windows') }}),

package_releases as (
    select
        packages.*,
        releases.release_index
    from {{ ref('int_cutoff_packages') }} as packages
    inner join releases on packages.cutoff_index = releases.release_index
    where not releases.is_projected
),

versions as (select * from {{ ref('int_versions') }}),

cycles as (
    select
        uploads.upload_id,
        uploads.package,
        releases.release_index as cycle_index,
        releases.is_projected is not false as is_after_calendar,
        uploads.uploaded_at < releases.cycle_start_date as is_before_calendar
    from uploads
    asof left join releases on uploads.uploaded_at < releases.release_date
    where uploads.exclusion_reason is null
),

-- A version holds every entry below its own, even a higher one: the backport
-- 1.0-1~bpo1 holds 1.0-1.
ordered_uploads as (
    select
        uploads.upload_id,
        uploads.package,
        uploads.version,
        versions.version_order,
        max(versions.version_order) filter (where uploads.is_changelog_entry)
            over (
                partition by uploads.load_id, uploads.file_name, uploads.package
                order by uploads.line_number desc
            ) as highest_order_held
    from uploads
    left join versions on uploads.version = versions.version
),

held_by_version as (
    select
        package,
        version,
        max(highest_order_held) as highest_order_held
    from ordered_uploads
    group by package, version
),

-- Null where no index says which version the release had.
shipped as (
    select
        package_releases.release_index,
        package_releases.package,
        greatest(versions.version_order, held.highest_order_held)
            as shipped_order
    from package_releases
    left join versions on package_releases.indexed_version = versions.version
    left join held_by_version as held
        on package_releases.package = held.package
        and package_releases.indexed_version = held.version
),

dated as (
    select
        cycles.*,
        ordered_uploads.version_order,
        shipped.package is not null
        and (ordered_uploads.version_order > shipped.shipped_order) is not true
            as is_on_time
    from cycles
    inner join ordered_uploads on cycles.upload_id = ordered_uploads.upload_id
    left join shipped
        on cycles.package = shipped.package
        and cycles.cycle_index = shipped.release_index
),

late as (
    select
        dated.upload_id,
        min(shipped.release_index) as release_index
    from dated
    inner join shipped
        on dated.package = shipped.package
        and dated.cycle_index < shipped.release_index
    where
        not dated.is_on_time
        and (dated.version_order > shipped.shipped_order) is not true
    group by dated.upload_id
),

judged as (
    select
        dated.upload_id,
        coalesce(late.release_index, dated.cycle_index) as release_index,
        case
            when late.upload_id is not null then null
            when dated.is_after_calendar then 'after_calendar'
            when dated.is_before_calendar then 'before_calendar'
            when not dated.is_on_time then 'not_shipped'
        end as exclusion_reason
    from dated
    left join late on dated.upload_id = late.upload_id
)

select
    upload_id,
    if(exclusion_reason is null, release_index, null) as release_index,
    exclusion_reason
from judged
