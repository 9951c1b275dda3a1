with

packages as (
    select package from {{ ref('int_listed_packages') }}
    union
    select package from {{ ref('int_named_packages') }}
),

releases as (select * from {{ ref('int_releases') }}),

histories as (select * from {{ ref('int_upload_histories') }}),

covered as (
    select
        releases.release_index,
        histories.package,
        bool_or(
            histories.complete_from_date <= releases.cycle_start_date
            and histories.complete_until_date >= releases.release_date
        ) as has_cycle,
        bool_or(
            histories.names_fixes
            and histories.complete_from_date <= releases.release_date
            and histories.complete_until_date >= releases.bug_window_end_date
        ) as has_fixes
    from histories
    cross join releases
    group by releases.release_index, histories.package
)

select
    releases.release_index,
    packages.package,
    releases.is_cycle_complete
    and (own.has_cycle or common.has_cycle) is true as is_cycle_observed,
    releases.is_bug_window_complete and (
        releases.bug_signal = 'reports' or own.has_fixes or common.has_fixes
    ) is true as is_bug_window_observed
from packages
cross join releases
left join covered as own
    on releases.release_index = own.release_index
    and packages.package = own.package
left join covered as common
    on releases.release_index = common.release_index
    and common.package = ''
