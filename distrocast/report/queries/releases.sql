with

observed as (
    select
        release,
        bool_or(is_listed) as is_listed,
        count(bug_count) as bugs_known,
        count(developer_count) as work_known
    from marts.fct_package_releases
    group by release
),

starts as (
    select
        package,
        min(since_date) filter (subject = 'bugs') as bugs_since,
        min(since_date) filter (subject != 'bugs') as work_since
    from reports.rpt_packages
    left join known_spans using (package)
    where status = 'present'
    group by package
),

-- With no list of a release's packages, one whose history starts later may have been in it.
unseen as (
    select
        release,
        count(*) filter ((bugs_since <= release_date) is not true) as bugs_unseen,
        count(*) filter ((work_since <= cycle_start_date) is not true) as work_unseen
    from marts.dim_releases
    inner join observed using (release)
    cross join starts
    anti join marts.fct_package_releases using (release, package)
    where not observed.is_listed
    group by release
),

graphs as (select distinct release from marts.fct_dependencies where not is_carried_forward)

select
    trends.* replace (if(release in (from graphs), dependency_count, null) as dependency_count),
    is_listed,
    bugs_known / (package_count + coalesce(bugs_unseen, 0)) as bug_share,
    work_known / (package_count + coalesce(work_unseen, 0)) as work_share
from reports.rpt_release_trends as trends
inner join observed using (release)
left join unseen using (release)
-- Any other release is only a copy of the one before.
where is_listed or bugs_known > 0 or work_known > 0
order by release_date desc
