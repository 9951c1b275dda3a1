{{ config(materialized='view') }}

with

dependencies as (select * from {{ ref('int_cutoff_dependencies') }}),

releases as (select * from {{ ref('int_release_windows') }})

select
    releases.release,
    dependencies.package,
    dependencies.depends_on,
    dependencies.via,
    dependencies.is_carried_forward
from dependencies
inner join releases on dependencies.cutoff_index = releases.release_index
where not releases.is_projected
