with

work as (select * from {{ ref('int_work') }}),

-- A package that has been removed is nobody's load.
packages as (
    select * from {{ ref('int_package_states') }}
    where status = 'present' and has_current_people
),

present as (select * from {{ ref('dim_present') }})

select
    work.package,
    work.developer,
    work.release_count,
    work.upload_count,
    work.last_release,
    work.last_worked_date >= present.active_since_date as is_current,
    count(*) over (partition by work.package) = 1 as is_alone,
    work.last_worked_date
from work
semi join packages using (package)
inner join present on work.last_worked_date >= present.carried_since_date
order by work.package, work.developer
