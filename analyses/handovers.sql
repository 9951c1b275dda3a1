-- How often does a package pass to wholly different people?
with

releases as (select * from {{ ref('dim_releases') }}),

teams as (
    select
        release,
        package,
        list(developer) as people
    from {{ ref('fct_package_developers') }}
    where is_set_complete
    group by release, package
),

-- Against the last release for which anybody worked on it.
changes as (
    select
        release,
        release_index,
        not list_has_any(
            people,
            lag(people) over (partition by package order by release_index)
        ) as is_handover
    from teams
    inner join releases using (release)
)

select
    release,
    count(*) as package_count,
    count_if(is_handover) as handover_count,
    avg(is_handover::integer) as handover_share
from changes
where is_handover is not null
group by release, release_index
order by release_index
