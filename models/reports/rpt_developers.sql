with

work as (select * from {{ ref('int_work') }}),

developers as (select * from {{ ref('dim_developers') }}),

present as (select * from {{ ref('dim_present') }}),

carriers as (select * from {{ ref('rpt_package_carriers') }}),

-- A sweep or a rebuild makes nobody a developer, but shows that they are there.
last_commits as (
    select
        uploads.developer,
        max(uploads.uploaded_at)::date as last_commit_date
    from {{ ref('fct_uploads') }} as uploads
    inner join present on uploads.uploaded_at < present.as_of_date
    where uploads.commit_id is not null
    group by uploads.developer
),

unseen_packages as (
    select package from {{ ref('int_package_states') }}
    where status = 'present' and not has_current_people
),

witnessed_packages as (select * from {{ ref('int_witnessed_packages') }}),

last_work as (
    select
        developer,
        arg_max(last_release, (last_worked_date, last_release)) as last_release,
        max(last_worked_date) as last_worked_date,
        max(greatest(last_worked_date, last_commit_date)) as last_seen_date,
        bool_or(
            package in (select unseen.package from unseen_packages as unseen)
        ) as may_work_unseen,
        bool_or(
            package in (select seen.package from witnessed_packages as seen)
        ) as is_witnessed
    from work
    left join last_commits using (developer)
    group by developer
),

loads as (
    select
        developer,
        count(*) filter (where is_current) as package_count,
        count(*) filter (where is_alone) as sole_package_count
    from carriers
    group by developer
)

select
    developer,
    last_work.last_release,
    case
        when last_work.last_seen_date >= present.active_since_date then true
        when last_work.is_witnessed and not last_work.may_work_unseen then false
    end as is_active,
    developers.is_opted_out,
    coalesce(loads.package_count, 0) as package_count,
    coalesce(loads.sole_package_count, 0) as sole_package_count,
    last_work.last_worked_date,
    last_work.last_seen_date
from last_work
inner join developers using (developer)
left join loads using (developer)
cross join present
order by developer
