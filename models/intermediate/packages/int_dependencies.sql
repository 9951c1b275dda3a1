with

stated as (select * from {{ ref('int_stated_dependencies') }}),

snapshots as (select * from {{ ref('int_snapshots') }}),

releases as (select * from {{ ref('int_release_windows') }}),

package_releases as (select * from {{ ref('int_package_releases') }}),

graphs as (
    select release_index from stated
    union
    select release_index from snapshots
),

borrowers as (
    select
        releases.release_index,
        graphs.release_index as graph_index
    from releases
    asof inner join graphs on releases.release_index >= graphs.release_index
    where releases.release_index != graphs.release_index
),

carried as (
    select
        borrowers.release_index,
        stated.package,
        stated.depends_on,
        stated.via
    from borrowers
    inner join stated on borrowers.graph_index = stated.release_index
    semi join package_releases as dependents
        on borrowers.release_index = dependents.release_index
        and stated.package = dependents.package
    semi join package_releases as dependencies
        on borrowers.release_index = dependencies.release_index
        and stated.depends_on = dependencies.package
)

select
    *,
    false as is_carried_forward
from stated
union all
select
    *,
    true as is_carried_forward
from carried
