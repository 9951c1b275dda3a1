{{ config(materialized='batched_table') }}

with

lists as (
    select * from {{ ref('int_cycle_outcomes') }}
    where {{ in_batch() }} and has_list
),

packages as (
    select * from {{ ref('int_cycle_packages') }}
    semi join lists using (cutoff_index, package)
    where {{ in_batch() }}
),

people as (
    select * from {{ ref('int_package_people') }}
    semi join lists using (cutoff_index, package)
    where {{ in_batch() }}
),

circle_people as (
    select * from {{ ref('int_circle_people') }}
    where {{ in_batch() }}
),

{% set places = var('candidates_per_circle') | int %}

package_circles as (
    select
        cutoff_index,
        package,
        unnest({{ circle_columns(circles().split()) }}) as circle_id
    from packages
)

select
    cutoff_index,
    package,
    developer_id
from people
union all
select
    package_circles.cutoff_index,
    package_circles.package,
    circle_people.developer_id
from package_circles
inner join circle_people using (cutoff_index, circle_id)
where circle_people.place <= {{ places }}
union
select
    packages.cutoff_index,
    packages.package,
    circle_people.developer_id
from packages
inner join circle_people
    on packages.cutoff_index = circle_people.cutoff_index
    and packages.everyone_circle = circle_people.circle_id
where circle_people.place <= {{ 4 * places }}
