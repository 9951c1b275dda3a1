with

bugs as (select * from {{ ref('int_bug_releases') }}),

releases as (select * from {{ ref('int_release_windows') }})

select
    bugs.bug_id,
    bugs.package,
    bugs.created_at,
    bugs.importance,
    bugs.status,
    releases.release,
    bugs.exclusion_reason
from bugs
left join releases using (release_index)
where (bugs.exclusion_reason in ('no_package', 'repeat')) is not true
order by bugs.created_at, bugs.bug_id, bugs.package
