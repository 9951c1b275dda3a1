select
    load_id,
    snapshot,
    snapshot_date,
    is_full_listing
from {{ source('raw', 'snapshots') }}
