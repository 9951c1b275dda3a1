{{ config(materialized='batched_table') }}

with

cutoffs as (
    select
        *,
        if(
            cutoff_index = first_cutoff_index,
            date '-infinity',
            cycle_start_date
        ) as previous_date
    from {{ ref('int_cutoffs') }}
    where {{ in_batch() }} and has_features
),

packages as (
    select * from {{ ref('int_cutoff_packages') }}
    where {{ in_batch() }}
),

binary_edges as (select * from {{ ref('int_binary_dependencies') }}),

table_edges as not materialized (
    select * from {{ ref('int_table_dependencies') }}
),

snapshots as (
    select distinct
        snapshot_index,
        listed_date
    from {{ ref('int_listed_packages') }}
),

table_graphs as (
    select distinct
        load_id,
        listing_id,
        listed_date,
        is_only_state
    from table_edges
),

-- Each source's graph holds until it gives the next one.
latest_table_graphs as (
    select
        cutoffs.cutoff_index,
        table_graphs.load_id,
        max(table_graphs.listing_id) as listing_id,
        max(table_graphs.listed_date) <= cutoffs.previous_date
            as is_carried_forward
    from cutoffs
    inner join table_graphs
        on cutoffs.as_of_date >= table_graphs.listed_date
        or cutoffs.borrows_listings and table_graphs.is_only_state
    group by cutoffs.cutoff_index, cutoffs.previous_date, table_graphs.load_id
),

edges as (
    select
        packages.cutoff_index,
        packages.package,
        binary_edges.depends_on,
        binary_edges.via,
        snapshots.listed_date <= cutoffs.previous_date as is_carried_forward,
        false as is_from_table
    from packages
    inner join cutoffs using (cutoff_index)
    inner join snapshots using (snapshot_index)
    inner join binary_edges using (snapshot_index, package)
    union all
    select
        graphs.cutoff_index,
        table_edges.package,
        table_edges.depends_on,
        table_edges.via,
        graphs.is_carried_forward,
        true as is_from_table
    from latest_table_graphs as graphs
    inner join table_edges using (listing_id)
),

merged as (
    select
        cutoff_index,
        package,
        depends_on,
        {{ strongest_via() }} as via,
        bool_and(is_carried_forward) as is_carried_forward,
        bool_or(is_from_table) as is_from_table
    from edges
    where package != depends_on
    group by cutoff_index, package, depends_on
)

select merged.*
from merged
left join packages as dependents using (cutoff_index, package)
left join packages as dependencies
    on merged.cutoff_index = dependencies.cutoff_index
    and merged.depends_on = dependencies.package
where
    not merged.is_carried_forward
    or dependents.package is not null and dependencies.package is not null
