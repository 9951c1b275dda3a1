with

records as (
    select * from {{ ref('int_bug_records') }}
    where exclusion_reason is null
),

releases as (select * from {{ ref('int_release_windows') }}),

coverage as (select * from {{ ref('int_cutoff_coverage') }}),

packages as (select * from {{ ref('int_cutoff_packages') }}),

dated as (
    select
        records.*,
        case
            when releases.release_index is null then 'before_calendar'
            when releases.is_projected then 'after_calendar'
            when records.created_at >= releases.bug_window_end_date
                then 'between_windows'
        end as date_reason,
        if(date_reason is null, releases.release, null) as release,
        if(date_reason is null, releases.release_index, null) as release_index
    from records
    asof left join releases on records.created_at >= releases.release_date
)

select
    dated.bug_id,
    dated.package,
    dated.created_at,
    dated.importance,
    dated.status,
    case
        when dated.url is not null then dated.url
        when dated.bug_id ~ '^lp:\d+$'
            then 'https://bugs.launchpad.net/bugs/' || dated.bug_id[4:]
        when dated.bug_id ~ '^debian:\d+$'
            then 'https://bugs.debian.org/' || dated.bug_id[8:]
        when dated.bug_id ~ '^CVE-\d+-\d+$'
            then 'https://www.cve.org/CVERecord?id=' || dated.bug_id
    end as url,
    dated.release,
    case
        when dated.date_reason is not null then dated.date_reason
        when packages.package is null then 'package_not_in_release'
        when not coverage.is_bug_window_observed then 'window_incomplete'
    end as exclusion_reason,
    dated.bug_signal = 'fixes' as is_fix
from dated
left join packages
    on dated.release_index = packages.cutoff_index
    and dated.package = packages.package
left join coverage
    on dated.release_index = coverage.cutoff_index
    and dated.package = coverage.package
order by dated.created_at, dated.bug_id, dated.package
