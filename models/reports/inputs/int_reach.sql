{{ config(materialized='batched_table') }}

-- The linter cannot parse USING KEY.
with recursive  -- noqa: PRS

named_edges as (
    select * from {{ ref('int_dependencies') }}
    where {{ in_batch() }}
),

edge_ends as (
    select
        release_index,
        unnest([package, depends_on]) as package,
        unnest([false, true]) as is_depended_on
    from named_edges
),

nodes as materialized (
    select
        release_index,
        package,
        (row_number() over ())::integer as node,
        count(*) filter (where is_depended_on) as dependent_count,
        count(*) filter (where not is_depended_on) as dependency_count
    from edge_ends
    group by release_index, package
),

edges as materialized (
    select
        dependents.node as above,
        dependencies.node as below
    from named_edges
    inner join nodes as dependents
        on named_edges.release_index = dependents.release_index
        and named_edges.package = dependents.package
    inner join nodes as dependencies
        on named_edges.release_index = dependencies.release_index
        and named_edges.depends_on = dependencies.package
),

-- Listing every pair of packages with a path between them is quadratic. But all
-- that is above a hub reaches all that is below it, so those pairs are counted
-- without being listed. Any hubs give the same counts, and those inside large
-- cycles give them quickest. The busiest package need not be in one, so each of
-- three orders names eight.
{% set orders = [
    'least(dependent_count, dependency_count)',
    'dependent_count * dependency_count',
    'hash(package)',
] %}
places as (
    select
        node,
        least(
            {% for order in orders %}
                3 * row_number() over (
                    partition by release_index order by {{ order }} desc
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
    -- A bit for each hub that the package is on this side of.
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
        dependencies.below_mask
    from edges
    inner join masked as dependents on edges.above = dependents.node
    inner join masked as dependencies on edges.below = dependencies.node
    where (dependents.above_mask & dependencies.below_mask) = 0
),

other_pairs (above, below, above_mask) as (
    select * exclude (below_mask) from other_edges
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
    where other_pairs.above != other_pairs.below
    group by other_pairs.below
),

{% for side in ['above', 'below'] %}
    groups_{{ side }} as (
        select
            release_index,
            {{ side }}_mask,
            count(*) as package_count
        from masked
        group by release_index, {{ side }}_mask
    ),
{% endfor %}

hub_counts as (
    select
        release_index,
        groups_below.below_mask,
        sum(groups_above.package_count)::bigint as above_count
    from groups_below
    inner join groups_above using (release_index)
    where (groups_above.above_mask & groups_below.below_mask) > 0
    group by release_index, groups_below.below_mask
)

select
    masked.release_index,
    masked.package,
    masked.dependent_count,
    coalesce(other_counts.other_count, 0) + coalesce(hub_counts.above_count, 0)
    - ((masked.above_mask & masked.below_mask) > 0)::integer
        as transitive_dependent_count
from masked
left join other_counts using (node)
left join hub_counts using (release_index, below_mask)
