with

snapshots as (select * from {{ ref('stg_raw__snapshots') }}),

releases as (select * from {{ ref('int_release_windows') }}),

-- By name, else the first release by whose day the snapshot was known.
placed as (
    select
        snapshots.*,
        coalesce(named.release_index, dated.release_index) as release_index,
        named.release_index is null as is_borrowed
    from snapshots
    left join releases as named
        on lower(snapshots.snapshot) = lower(named.release)
    asof left join releases as dated
        on snapshots.snapshot_date <= dated.release_date
)

select
    load_id,
    snapshot,
    snapshot_date,
    release_index,
    is_full_listing,
    is_borrowed
from placed
where release_index is not null
qualify row_number() over (
        partition by release_index, is_full_listing
        order by is_borrowed asc, snapshot_date desc, snapshot asc
    ) = 1
