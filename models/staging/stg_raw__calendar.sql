select
    load_id,
    distribution,
    release,
    release_date,
    is_lts
from {{ source('raw', 'calendar') }}
