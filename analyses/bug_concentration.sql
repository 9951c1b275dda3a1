-- How much of each release's bugs falls on its worst packages?
with

releases as (select * from {{ ref('dim_releases') }}),

ranked as (
    select
        release,
        bug_count,
        row_number() over (partition by release order by bug_count desc)
            as place,
        count(*) over (partition by release) as package_count
    from {{ ref('fct_package_releases') }}
    where bug_count is not null
)

select
    release,
    sum(bug_count) as bug_count,
    sum(if(place <= 10, bug_count, 0)) / sum(bug_count) as top_ten_share,
    sum(if(place <= ceil(package_count / 10), bug_count, 0)) / sum(bug_count)
        as top_tenth_share,
    avg((bug_count = 0)::integer) as bug_free_package_share
from ranked
inner join releases using (release)
group by release, release_index
having sum(ranked.bug_count) > 0
order by release_index
