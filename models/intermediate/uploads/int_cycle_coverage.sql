with

coverage as (select * from {{ ref('int_package_coverage') }})

select
    release_index,
    package,
    is_cycle_observed
from coverage
