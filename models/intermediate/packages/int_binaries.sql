with

binaries as (select * from {{ ref('stg_raw__binaries') }}),

snapshots as (select * from {{ ref('int_snapshots') }}),

versions as (select * from {{ ref('int_versions') }})

select
    snapshots.release_index,
    snapshots.is_full_listing,
    snapshots.is_borrowed,
    binaries.* exclude (load_id, file_name, line_number, snapshot)
from binaries
inner join snapshots
    on binaries.load_id = snapshots.load_id
    and binaries.snapshot = snapshots.snapshot
inner join versions on binaries.version = versions.version
-- A name repeats for each version and architecture that is kept.
qualify row_number() over (
        partition by snapshots.release_index, binaries.binary_name
        order by
            snapshots.is_full_listing desc, versions.version_order desc,
            binaries.architecture asc, binaries.file_name asc,
            binaries.line_number asc
    ) = 1
