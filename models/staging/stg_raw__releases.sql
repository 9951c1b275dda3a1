select
    load_id,
    release,
    release_date,
    is_lts
from {{ source('raw', 'releases') }}
