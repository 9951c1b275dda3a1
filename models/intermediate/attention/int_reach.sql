with recursive

edges as (select * from {{ ref('int_dependencies') }}),

edge_ends as (
    select
        release_index,
        unnest([package, depends_on]) as package,
        unnest([false, true]) as is_depended_on
    from edges
),

degrees as (
    select
        release_index,
        package,
        count(*) filter (where is_depended_on) as dependent_count,
        count(*) filter (where not is_depended_on) as dependency_count
    from edge_ends
    group by release_index, package
),

-- Listing every pair of packages with a path between them is quadratic, as
-- nearly all reach a hub. But all that is above one hub reaches all that is
-- below it, so those pairs are counted without being listed.
hubs as (
    select
        release_index,
        first(
            package
            order by dependent_count * dependency_count desc, package asc
        ) as package
    from degrees
    group by release_index
),

above_hub (release_index, package) as (
    select * from hubs
    union
    select
        edges.release_index,
        edges.package
    from above_hub
    inner join edges
        on above_hub.release_index = edges.release_index
        and above_hub.package = edges.depends_on
),

below_hub (release_index, package) as (
    select * from hubs
    union
    select
        edges.release_index,
        edges.depends_on
    from below_hub
    inner join edges using (release_index, package)
),

marked_edges as materialized (
    select
        edges.release_index,
        edges.package,
        edges.depends_on,
        above_hub.package is not null as starts_above,
        below_hub.package is not null as ends_below
    from edges
    left join above_hub
        on edges.release_index = above_hub.release_index
        and edges.package = above_hub.package
    left join below_hub
        on edges.release_index = below_hub.release_index
        and edges.depends_on = below_hub.package
),

other_pairs (release_index, package, depends_on, starts_above) as (
    select * exclude (ends_below) from marked_edges
    where not (starts_above and ends_below)
    union
    select
        other_pairs.release_index,
        other_pairs.package,
        marked_edges.depends_on,
        other_pairs.starts_above
    from other_pairs
    inner join marked_edges
        on other_pairs.release_index = marked_edges.release_index
        and other_pairs.depends_on = marked_edges.package
    where not (other_pairs.starts_above and marked_edges.ends_below)
),

other_counts as (
    select
        other_pairs.release_index,
        other_pairs.depends_on as package,
        count(*) as other_count
    from other_pairs
    where other_pairs.package != other_pairs.depends_on
    group by other_pairs.release_index, other_pairs.depends_on
),

hub_counts as (
    select
        release_index,
        count(*) as above_count
    from above_hub
    group by release_index
)

select
    release_index,
    package,
    degrees.dependent_count,
    coalesce(other_counts.other_count, 0) + if(
        below_hub.package is null,
        0,
        hub_counts.above_count - (above_hub.package is not null)::integer
    ) as transitive_dependent_count
from degrees
inner join hub_counts using (release_index)
left join other_counts using (release_index, package)
left join above_hub using (release_index, package)
left join below_hub using (release_index, package)
