with

installs as (select * from {{ ref('stg_udd__installs') }}),

current_loads as (select * from {{ ref('int_current_loads') }})

select
    package,
    max(install_count) as install_count
from installs
semi join current_loads using (load_id)
where package is not null and install_count is not null
group by package
order by package
