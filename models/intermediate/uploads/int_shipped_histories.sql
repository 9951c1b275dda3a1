with

listed as (select * from {{ ref('int_snapshot_packages') }}),

snapshots as (select * from {{ ref('stg_raw__snapshots') }}),

uploads as (select * from {{ ref('stg_raw__changelog_entries') }}),

starts as (select * from {{ ref('int_changelog_starts') }}),

shipped as (
    select
        listed.package,
        listed.version,
        snapshots.snapshot_date,
        lag(snapshots.snapshot_date, 1, date '-infinity') over (
            partition by listed.package order by snapshots.snapshot_date
        ) as previous_date
    from listed
    inner join snapshots using (load_id, snapshot)
    where snapshots.is_full_listing
),

-- A version's entry vouches for the time since the package last shipped, and
-- no more: a sync from Debian drops the entries of Ubuntu's earlier versions.
stretches as (
    select
        starts.load_id,
        shipped.package,
        shipped.snapshot_date as end_date,
        greatest(min(starts.start_date), shipped.previous_date) as start_date
    from shipped
    inner join uploads
        on shipped.package = uploads.package
        and shipped.version = uploads.version
    inner join starts
        on uploads.load_id = starts.load_id
        and uploads.file_name = starts.file_name
        and uploads.package = starts.package
    where starts.is_of_shipped_version
    group by
        starts.load_id, shipped.package, shipped.snapshot_date,
        shipped.previous_date
),

with_previous as (
    select
        *,
        lag(end_date) over (partition by load_id, package order by end_date)
            as previous_end_date
    from stretches
    where start_date < end_date
),

-- A stretch that starts where the last one ended belongs to its run.
runs as (
    select
        *,
        max(nullif(start_date, previous_end_date)) over (
            partition by load_id, package order by end_date
        ) as run_start_date
    from with_previous
)

select
    load_id,
    package,
    run_start_date as start_date,
    max(end_date) as end_date
from runs
group by load_id, package, run_start_date
