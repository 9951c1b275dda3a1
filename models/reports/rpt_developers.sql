with

work as (select * from {{ ref('int_work') }}),

developers as (select * from {{ ref('dim_developers') }}),

present as (select * from {{ ref('dim_present') }}),

carriers as (select * from {{ ref('rpt_package_carriers') }}),

uploads as (
    select * from {{ ref('fct_uploads') }}
    where uploaded_at < (select present.as_of_date from present)
),

sponsorships as (
    select
        sponsor,
        {{ name_key('sponsor') }} as name_key,
        max(uploaded_at) as seen_at
    from uploads
    where sponsor is not null
    group by sponsor
),

-- These make nobody a developer, but show that they are there.
sightings as (
    select
        developer,
        uploaded_at as seen_at
    from uploads
    where commit_id is not null or exclusion_reason = 'stable_update'
    union all
    select
        signers.developer,
        sponsorships.seen_at
    from sponsorships
    inner join {{ ref('int_signatures') }} using (name_key)
    inner join {{ ref('int_signers') }} as signers using (signature_id)
),

last_sightings as (
    select
        developer,
        max(seen_at)::date as last_sighting_date
    from sightings
    group by developer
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
        max(greatest(last_worked_date, last_sighting_date)) as last_seen_date,
        bool_or(
            package in (select unseen.package from unseen_packages as unseen)
        ) as may_work_unseen,
        bool_or(
            package in (select seen.package from witnessed_packages as seen)
        ) as is_witnessed
    from work
    left join last_sightings using (developer)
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
