{{ config(materialized='batched_table') }}

-- The linter cannot parse USING KEY.
with recursive  -- noqa: PRS

named_edges as not materialized (
    select * from {{ ref('int_reach_edges') }}
    where {{ in_batch() }}
),

edge_ends as (
    select
        cutoff_index,
        unnest([above, below]) as name,
        unnest([false, true]) as is_below
    from named_edges
),

nodes as materialized (
    select
        cutoff_index,
        name,
        starts_with(name, 'package ') as is_start,
        (row_number() over ())::integer as node,
        count(*) filter (where is_below) as dependent_count,
        count(*) filter (where not is_below) as dependency_count
    from edge_ends
    group by cutoff_index, name
),

edges as materialized (
    select
        dependents.node as above,
        dependencies.node as below
    from named_edges
    inner join nodes as dependents
        on named_edges.cutoff_index = dependents.cutoff_index
        and named_edges.above = dependents.name
    inner join nodes as dependencies
        on named_edges.cutoff_index = dependencies.cutoff_index
        and named_edges.below = dependencies.name
),

-- Listing every pair of nodes with a path between them is quadratic. But all
-- that is above a hub reaches all that is below it, so those pairs are counted
-- without being listed. Any choice of hubs gives the same counts. Those inside
-- large cycles give them quickest, and since no one rule finds such nodes, three
-- rules pick eight hubs each.
{% set orders = [
    'least(dependent_count, dependency_count)',
    'dependent_count * dependency_count',
    'hash(name)',
] %}
places as (
    select
        node,
        least(
            {% for order in orders %}
                3 * row_number() over (
                    partition by cutoff_index order by {{ order }} desc
                ) - {{ loop.index }}{{ ',' if not loop.last }}
            {% endfor %}
        ) as place
    from nodes
    where dependent_count > 0 and dependency_count > 0
),

hubs as materialized (
    select
        node,
        1 << place::integer as hub_mask
    from places
    where place < 24
),

{% for side, other in [('above', 'below'), ('below', 'above')] %}
    -- A bit for each hub that the node is on this side of.
    hubs_{{ side }} (node, {{ side }}_mask) using key (node) as (
        select * from hubs
        union all
        select
            edges.{{ side }},
            bit_or(news.{{ side }}_mask | coalesce(known.{{ side }}_mask, 0))
        from hubs_{{ side }} as news
        inner join edges on news.node = edges.{{ other }}
        left join recurring.hubs_{{ side }} as known
            on edges.{{ side }} = known.node
        where (news.{{ side }}_mask & ~coalesce(known.{{ side }}_mask, 0)) > 0
        group by edges.{{ side }}
    ),
{% endfor %}

masked as materialized (
    select
        nodes.*,
        coalesce(hubs_above.above_mask, 0) as above_mask,
        coalesce(hubs_below.below_mask, 0) as below_mask
    from nodes
    left join hubs_above using (node)
    left join hubs_below using (node)
),

-- An edge that runs through a hub is on no path that avoids them all.
other_edges as materialized (
    select
        edges.above,
        edges.below,
        dependents.above_mask,
        dependencies.below_mask,
        dependents.is_start
    from edges
    inner join masked as dependents on edges.above = dependents.node
    inner join masked as dependencies on edges.below = dependencies.node
    where (dependents.above_mask & dependencies.below_mask) = 0
),

other_pairs (above, below, above_mask) as (
    select * exclude (below_mask, is_start) from other_edges
    where is_start
    union
    select
        other_pairs.above,
        other_edges.below,
        other_pairs.above_mask
    from other_pairs
    inner join other_edges on other_pairs.below = other_edges.above
    where (other_pairs.above_mask & other_edges.below_mask) = 0
),

other_counts as (
    select
        other_pairs.below as node,
        count(*) as other_count
    from other_pairs
    group by other_pairs.below
),

{% for side in ['above', 'below'] %}
    groups_{{ side }} as (
        select
            cutoff_index,
            {{ side }}_mask,
            count(*) filter (where is_start) as package_count
        from masked
        group by cutoff_index, {{ side }}_mask
    ),
{% endfor %}

hub_counts as (
    select
        cutoff_index,
        groups_below.below_mask,
        sum(groups_above.package_count)::bigint as above_count
    from groups_below
    inner join groups_above using (cutoff_index)
    where
        groups_above.package_count > 0
        and (groups_above.above_mask & groups_below.below_mask) > 0
    group by cutoff_index, groups_below.below_mask
),

direct_counts as (
    select
        cutoff_index,
        depends_on as package,
        count(*) as dependent_count
    from {{ ref('int_cutoff_dependencies') }}
    where {{ in_batch() }} and {{ is_run_time() }}
    group by cutoff_index, depends_on
),

ends as (
    select
        *,
        name[length('end ') + 1:] as package
    from masked
    where starts_with(name, 'end ')
)

select
    cutoff_index,
    package,
    coalesce(direct_counts.dependent_count, 0) as dependent_count,
    -- Less the package itself, which always has a path to its own end node.
    coalesce(other_counts.other_count, 0) + coalesce(hub_counts.above_count, 0)
    - 1 as transitive_dependent_count
from ends
left join direct_counts using (cutoff_index, package)
left join other_counts using (node)
left join hub_counts using (cutoff_index, below_mask)
