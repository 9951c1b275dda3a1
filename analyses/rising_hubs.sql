-- Which packages gained the most dependents between the last two graphs?
with

dependencies as (select * from {{ ref('fct_dependencies') }}),

graphs as (
    select
        release,
        row_number() over (order by release_index desc) as age,
        count(*) over () as graph_count
    from {{ ref('dim_releases') }}
    where release in (
            select dependencies.release from dependencies
            where not dependencies.is_carried_forward
        )
)

select
    dependencies.depends_on as package,
    count_if(graphs.age = 2) as earlier_dependent_count,
    count_if(graphs.age = 1) as dependent_count,
    dependent_count - earlier_dependent_count as gain
from dependencies
inner join graphs using (release)
where graphs.age <= 2
group by dependencies.depends_on
-- With one graph, every dependent would look new.
having gain > 0 and max(graphs.graph_count) > 1
order by gain desc, package asc
