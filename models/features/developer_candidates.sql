with

releases as (select * from {{ ref('int_release_windows') }}),

history as (select * from {{ ref('int_developer_history') }}),

on_package as (
    select
        release_index,
        package,
        developer_id,
        min(releases_ago) as releases_since_last,
        max(last_uploaded_at) as last_uploaded_at,
        count(*) as release_count,
        count(*) filter (
            where releases_ago <= {{ var('developer_history_releases') }}
        ) as recent_release_count
    from history
    group by release_index, package, developer_id
),

on_any_package as (
    select
        release_index,
        developer_id,
        sum(high_urgency_count)::bigint as high_urgency_count,
        sum(medium_urgency_count)::bigint as medium_urgency_count,
        sum(low_urgency_count)::bigint as low_urgency_count,
        sum(closed_bug_count)::bigint as closed_bug_count
    from history
    group by release_index, developer_id
)

select
    releases.release,
    on_package.package,
    on_package.developer_id,
    releases.cycle_start_date as as_of_date,
    on_package.releases_since_last = 1 as is_in_last_release,
    on_package.releases_since_last,
    on_package.recent_release_count,
    on_package.release_count,
    row_number() over (
        partition by on_package.release_index, on_package.package
        order by
            on_package.releases_since_last asc,
            on_package.last_uploaded_at desc,
            on_package.release_count desc,
            on_package.developer_id asc
    ) as recency_rank,
    on_any_package.high_urgency_count,
    on_any_package.medium_urgency_count,
    on_any_package.low_urgency_count,
    on_any_package.closed_bug_count
from on_package
inner join on_any_package using (release_index, developer_id)
inner join releases using (release_index)
