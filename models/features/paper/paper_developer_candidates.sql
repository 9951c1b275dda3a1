{{ config(materialized='batched_table') }}

{% set k = var('developer_history_releases') | int %}

with

cutoffs as (
    select * from {{ ref('int_feature_cutoffs') }}
    where {{ in_batch() }} and release is not null
),

people as not materialized (
    select * from {{ ref('int_package_people') }}
    where
        {{ in_batch() }}
        and cutoff_index <= (select max(cutoffs.cutoff_index) from cutoffs)
),

neighbours as (select * from {{ ref('int_neighbours') }}),

contributions as (select * from {{ ref('int_contributions') }}),

identities as (select * from {{ ref('int_identities') }}),

-- In a mask, bit i is set for a person who was on the list i releases ago.
own_lists as (
    select
        cutoff_index,
        package,
        developer_id,
        each_releases_ago as releases_ago,
        releases_since_last,
        release_count,
        list_bit_or(list_transform(
            each_releases_ago,
            lambda ago: if(ago <= {{ k }}, 1::bigint << ago, 0)
        )) as own_mask,
        recency_rank
    from people
),

recent_work as (
    select
        cutoff_index,
        package,
        developer_id,
        unnest(each_releases_ago) as releases_ago
    from people
    where releases_since_last <= {{ k }}
),

-- Each release's neighbour list comes from that release's own graph.
neighbour_lists as (
    select
        work.cutoff_index,
        neighbours.package,
        work.developer_id,
        bit_or(1::bigint << work.releases_ago) as neighbour_mask
    from recent_work as work
    inner join neighbours
        on work.cutoff_index - work.releases_ago = neighbours.cutoff_index
        and work.package = neighbours.neighbour
    where work.releases_ago <= {{ k }}
    group by work.cutoff_index, neighbours.package, work.developer_id
),

candidates as (
    select
        * replace (
            coalesce(own_mask, 0) as own_mask,
            coalesce(neighbour_mask, 0) as neighbour_mask
        )
    from own_lists
    full join neighbour_lists using (cutoff_index, package, developer_id)
),

-- Summed before they are repeated for every later release.
signature_totals as (
    select
        cutoff_index,
        signature_id,
        sum(high_urgency_count) as high_urgency_count,
        sum(medium_urgency_count) as medium_urgency_count,
        sum(low_urgency_count) as low_urgency_count,
        sum(closed_bug_count) as closed_bug_count
    from contributions
    group by cutoff_index, signature_id
),

on_any_package as (
    select
        cutoffs.cutoff_index,
        cutoffs.release,
        cutoffs.cycle_start_date,
        identities.developer_id,
        sum(totals.high_urgency_count)::integer as high_urgency_count,
        sum(totals.medium_urgency_count)::integer as medium_urgency_count,
        sum(totals.low_urgency_count)::integer as low_urgency_count,
        sum(totals.closed_bug_count)::bigint as closed_bug_count
    from cutoffs
    inner join identities on cutoffs.cycle_start_date = identities.as_of_date
    inner join signature_totals as totals
        on identities.signature_id = totals.signature_id
        and cutoffs.cutoff_index > totals.cutoff_index
    group by all
)

select
    on_any_package.release,
    candidates.package,
    candidates.developer_id,
    on_any_package.cycle_start_date as as_of_date,
    candidates.releases_ago is not null as is_own,
    candidates.releases_ago,
    candidates.releases_since_last,
    candidates.recency_rank::integer as recency_rank,
    coalesce(candidates.release_count, 0)::integer as release_count,
    bit_count(candidates.own_mask) as recent_release_count,
    on_any_package.high_urgency_count,
    on_any_package.medium_urgency_count,
    on_any_package.low_urgency_count,
    on_any_package.closed_bug_count,
    {% for lag in range(1, k + 1) %}
        (candidates.own_mask & {{ 2 ** lag }}) > 0 as is_own_lag_{{ lag }},
        (candidates.neighbour_mask & {{ 2 ** lag }}) > 0
            as is_neighbour_lag_{{ lag }},
    {% endfor %}
    -- A mask of 4 or more has a bit from before the last release.
    is_own_lag_1 and candidates.neighbour_mask >= 4 as is_own_after_neighbour,
    is_neighbour_lag_1 and candidates.own_mask >= 4 as is_neighbour_after_own,
    is_neighbour_lag_1 and candidates.neighbour_mask >= 4 as is_neighbour_again
from candidates
-- Every row has a match, but an inner join would hash the larger side.
left join on_any_package using (cutoff_index, developer_id)
