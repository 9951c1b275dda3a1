-- A table, because many models read it and its windows take time.
{{ config(materialized='table') }}

select
    bugs.load_id,
    bugs.file_name,
    bugs.line_number,
    bugs.bug_id,
    bugs.package,
    bugs.created_at,
    bugs.importance,
    bugs.status,
    bugs.url
from {{ source('raw', 'bugs') }} as bugs
left join {{ source('raw', 'bug_fetches') }} as fetches
    on bugs.load_id = fetches.load_id
    and bugs.file_name = fetches.file_name
-- A refresh lists all of a bug's tasks, so one that it lacks moved or is gone.
qualify (
    fetches.fetched_at < greatest(
        max(fetches.fetched_at) filter (where fetches.is_refresh)
            over (partition by bugs.load_id, bugs.bug_id),
        max(fetches.fetched_at) over (
            partition by
                bugs.load_id, bugs.bug_id, bugs.package, bugs.created_at
        )
    )
) is not true
