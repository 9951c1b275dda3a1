{{ config(materialized='batched_table') }}

with

neighbours as not materialized (
    select * from {{ ref('int_neighbours') }}
    where {{ in_batch() }}
),

degrees as (
    select
        cutoff_index,
        package as neighbour,
        row_number() over (order by count(*), package) as rarity
    from neighbours
    group by cutoff_index, package
),

-- A link to libc says little, and a link to a package with few others a lot.
closest as (
    select
        cutoff_index,
        package,
        count(*) filter (where role = 'dependent') as dependent_count,
        count(*) filter (where role = 'dependency') as dependency_count,
        min_by(neighbour, rarity, 6) as neighbours
    from neighbours
    inner join degrees using (cutoff_index, neighbour)
    group by cutoff_index, package
)

select * replace (list_sort(list_distinct(neighbours)) as neighbours)
from closest
