{{ config(materialized='view') }}

with

-- The paper's graph.
edges as not materialized (
    select * from {{ ref('int_cutoff_dependencies') }}
    where via = 'depends'
)

select
    cutoff_index,
    package,
    depends_on as neighbour,
    'dependency' as role
from edges
union all
select
    cutoff_index,
    depends_on as package,
    package as neighbour,
    'dependent' as role
from edges
