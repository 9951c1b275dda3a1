with observed as (
    select
        release,
        count(bug_count) / count(*) as bug_share,
        count(developer_count) / count(*) as work_share
    from marts.fct_package_releases
    group by release
)

select * from reports.rpt_release_trends
inner join observed using (release)
order by release_date desc
