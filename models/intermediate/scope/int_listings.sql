with

loads as (select * from {{ ref('stg_raw__loads') }}),

releases as (select * from {{ ref('stg_raw__releases') }}),

snapshots as (select * from {{ ref('stg_raw__snapshots') }}),

spans as (select * from {{ ref('int_load_spans') }}),

subject_ends as (
    select
        load_id,
        max(complete_until_date) as end_date
    from spans
    group by load_id, subject
),

-- What has no date of its own describes the day on which its load ends or, in a
-- load without bugs or uploads, on which the others do.
load_ends as (
    select
        loads.load_id,
        coalesce(
            min(subject_ends.end_date),
            (select min(others.end_date) from subject_ends as others),
            loads.loaded_at::date
        ) as end_date
    from loads
    left join subject_ends using (load_id)
    group by loads.load_id, loads.loaded_at
),

table_releases as (
    select
        load_id,
        release as listing,
        release_date as listed_date
    from releases
    anti join snapshots using (load_id)
),

undated_tables as (
    select load_id from {{ ref('stg_raw__packages') }}
    where release = ''
    union
    select load_id from {{ ref('stg_raw__dependencies') }}
    where release = ''
    union
    select load_id from {{ ref('stg_git__repositories') }}
),

listings as (
    select
        *,
        load_id as lister,
        true as is_full_listing,
        1 as precedence
    from table_releases
    union all by name
    select
        load_id,
        '' as listing,
        load_ends.end_date as listed_date,
        load_id as lister,
        true as is_full_listing,
        0 as precedence
    from undated_tables
    inner join load_ends using (load_id)
    union all by name
    select
        snapshots.load_id,
        snapshots.snapshot as listing,
        -- A table may date the same release earlier.
        least(coalesce(snapshots.snapshot_date, load_ends.end_date), (
            select min(table_releases.listed_date) from table_releases
            where lower(table_releases.listing) = lower(snapshots.snapshot)
        )) as listed_date,
        -- Each release of an archive is a load, and together they are one list.
        if(snapshots.is_full_listing, 'archive', snapshots.load_id) as lister,
        snapshots.is_full_listing,
        if(snapshots.is_full_listing, 2, 3) as precedence
    from snapshots
    inner join load_ends using (load_id)
)

select
    -- Of two listings, the one with the higher id has the last word.
    (row_number() over (
        order by listed_date asc, precedence desc, load_id asc, listing desc
    ))::integer as listing_id,
    * exclude (precedence),
    -- A system or an undated table shows one state, and has no earlier one.
    precedence in (0, 3) and count(*) over (partition by lister) = 1
        as is_only_state
from listings
where listed_date <= {{ as_of() }}
