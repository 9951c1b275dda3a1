with

binaries as (select * from {{ ref('stg_raw__binaries') }}),

snapshots as (
    select
        load_id,
        snapshot,
        (row_number() over (order by snapshot_date, load_id, snapshot))::integer
            as snapshot_index
    from {{ ref('stg_raw__snapshots') }}
),

versions as (select * from {{ ref('int_versions') }})

select
    snapshots.snapshot_index,
    binaries.* exclude (file_name, line_number)
from binaries
inner join snapshots using (load_id, snapshot)
inner join versions using (version)
-- A name repeats for each version and architecture that is kept.
qualify row_number() over (
        partition by snapshots.snapshot_index, binaries.binary_name
        order by
            versions.version_order desc, binaries.architecture asc,
            binaries.file_name asc, binaries.line_number asc
    ) = 1
