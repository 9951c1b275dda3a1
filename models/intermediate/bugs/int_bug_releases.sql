with

records as (select * from {{ ref('int_bug_records') }}),

releases as (select * from {{ ref('int_release_windows') }}),

coverage as (select * from {{ ref('int_package_coverage') }}),

package_releases as (select * from {{ ref('int_package_releases') }}),

dated as (
    select
        records.*,
        if(
            records.created_at < releases.bug_window_end_date
            and not releases.is_projected,
            releases.release_index,
            null
        ) as release_index,
        case
            when releases.release_index is null then 'before_calendar'
            when releases.is_projected then 'after_calendar'
            when records.created_at >= releases.bug_window_end_date
                then 'between_windows'
        end as date_reason
    from records
    asof left join releases on records.created_at >= releases.release_date
)

select
    dated.* exclude (is_repeat, date_reason),
    case
        when dated.package is null then 'no_package'
        when dated.is_repeat then 'repeat'
        when dated.date_reason is not null then dated.date_reason
        when package_releases.package is null then 'package_not_in_release'
        when not coverage.is_bug_window_observed then 'window_incomplete'
    end as exclusion_reason
from dated
left join package_releases
    on dated.release_index = package_releases.release_index
    and dated.package = package_releases.package
left join coverage
    on dated.release_index = coverage.release_index
    and dated.package = coverage.package
