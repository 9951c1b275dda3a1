with

bugs as (select * from {{ ref('int_bug_releases') }}),

releases as (select * from {{ ref('int_release_windows') }})

select
    bugs.bug_id,
    bugs.package,
    bugs.created_at,
    bugs.importance,
    bugs.status,
    case
        when bugs.url is not null then bugs.url
        when bugs.bug_id ~ 'lp:\d+'
            then 'https://bugs.launchpad.net/bugs/' || bugs.bug_id[4:]
        when bugs.bug_id ~ 'debian:\d+'
            then 'https://bugs.debian.org/' || bugs.bug_id[8:]
        when bugs.bug_id ~ 'CVE-\d+-\d+'
            then 'https://www.cve.org/CVERecord?id=' || bugs.bug_id
    end as url,
    releases.release,
    bugs.exclusion_reason
from bugs
left join releases using (release_index)
where (bugs.exclusion_reason in ('no_package', 'repeat')) is not true
order by bugs.created_at, bugs.bug_id, bugs.package
