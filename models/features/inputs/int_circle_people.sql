{{ config(materialized='batched_table') }}

{% set kinds = ['prefix', 'initials', 'maintainer', 'section', 'everyone'] %}

with

packages as (
    select * from {{ ref('int_cycle_packages') }}
    where {{ in_batch() }}
),

lists as (
    select * from {{ ref('int_cycle_outcomes') }}
    where {{ in_batch() }} and has_list
),

-- The limits keep the pairs of people on one package few.
people as (
    select * from {{ ref('int_package_people') }}
    where {{ in_batch() }} and releases_since_last <= 8 and recency_rank <= 8
),

-- Work on a member counts for a circle in the releases of its mask. -1 is all.
members as (
    select
        cutoff_index,
        package,
        unnest({{ kinds }}) as kind,
        unnest({{ circle_columns(kinds) }}) as circle_id,
        -1 as mask
    from packages
    union all by name
    select
        cutoff_index,
        unnest(neighbours) as package,
        'neighbour' as kind,
        neighbour_circle as circle_id,
        -1 as mask
    from packages
    semi join lists using (cutoff_index, package)
    union all by name
    select
        cutoff_index,
        package,
        developer_id as centre_id,
        unnest(['colleague', 'successor']) as kind,
        unnest([
            {{ circle_id('colleague', 'developer_id') }},
            {{ circle_id('successor', 'developer_id') }}
        ]) as circle_id,
        unnest([-1, departure_mask]) as mask
    from people
),

tallies as (
    select
        members.cutoff_index,
        members.circle_id,
        people.developer_id,
        any_value(members.kind) as kind,
        count(*)::integer as package_count,
        sum(people.work_mask & members.mask)::bigint as work,
        sum(people.arrival_mask & members.mask)::bigint as arrivals,
        coalesce(sum(people.recent_weight), 0)::bigint as recent
    from members
    inner join people using (cutoff_index, package)
    where
        members.circle_id is not null
        and members.centre_id is distinct from people.developer_id
        and (people.work_mask & members.mask) > 0
    group by members.cutoff_index, members.circle_id, people.developer_id
)

select
    cutoff_index,
    circle_id,
    developer_id,
    kind,
    package_count,
    {{ mask_share('work', 'sum(work) over circle') }} as work_share,
    {{ mask_share('arrivals', 'sum(arrivals) over circle') }} as arrival_share,
    (recent / (sum(recent) over circle + 65536))::float as recent_share,
    -- Who takes packages on is a likelier newcomer than who only keeps them.
    -- Times 256, a day's weight is on the scale of a release's.
    row_number() over (
        partition by cutoff_index, circle_id
        order by work + 3 * arrivals + 256 * recent desc, developer_id asc
    ) as place
from tallies
window circle as (partition by cutoff_index, circle_id)
