-- How many people join in each release, and how many are there for the next?
with

releases as (select * from {{ ref('dim_releases') }}),

people as (
    select
        developer,
        min(release_index) as release_index,
        list(distinct release_index) as release_indices
    from {{ ref('fct_package_developers') }}
    inner join releases using (release)
    group by developer
),

beginning as (select min(release_index) as first_index from people)

select
    releases.release,
    count(*) as newcomer_count,
    -- Unknown until the next cycle is over.
    if(
        later.is_cycle_complete,
        count_if(list_contains(people.release_indices, later.release_index)),
        null
    ) as stayed_count
from people
inner join releases using (release_index)
left join releases as later on releases.release_index + 1 = later.release_index
-- Where the data starts, everybody looks new.
where people.release_index > (select first_index from beginning)
group by releases.release, releases.release_index, later.is_cycle_complete
order by releases.release_index
