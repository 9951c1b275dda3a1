with

edges as (select * from {{ ref('int_cutoff_dependencies') }}),

present as (select * from {{ ref('dim_present') }})

select
    package,
    depends_on,
    via
from edges
semi join present using (cutoff_index)
order by package, depends_on
