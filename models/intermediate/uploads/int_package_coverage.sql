with

packages as (
    select package from {{ ref('int_listed_packages') }}
    union
    select package from {{ ref('int_named_packages') }}
),

releases as (select * from {{ ref('int_release_windows') }}),

histories as (select * from {{ ref('int_upload_histories') }}),

reports as (select * from {{ ref('stg_raw__bugs') }}),

coverage as (select * from {{ ref('stg_raw__coverage') }}),

spans as (
    select
        *,
        true as has_uploads,
        names_fixes and not exists (from reports) as has_bugs
    from histories
    union all by name
    select
        *,
        '' as package,
        true as has_bugs
    from coverage
    where subject = 'bugs' and exists (from reports)
),

covered as (
    select
        releases.release_index,
        spans.package,
        bool_or(
            spans.has_uploads
            and spans.complete_from_date <= releases.cycle_start_date
            and spans.complete_until_date >= releases.release_date
        ) as has_cycle,
        bool_or(
            spans.has_bugs
            and spans.complete_from_date <= releases.release_date
            and spans.complete_until_date >= releases.bug_window_end_date
        ) as has_window
    from spans
    inner join releases on not releases.is_projected
    group by releases.release_index, spans.package
)

select
    releases.release_index,
    packages.package,
    (own.has_cycle or common.has_cycle) is true as is_cycle_observed,
    (own.has_window or common.has_window) is true as is_bug_window_observed
from packages
cross join releases
left join covered as own
    on releases.release_index = own.release_index
    and packages.package = own.package
left join covered as common
    on releases.release_index = common.release_index
    and common.package = ''
