select
    load_id,
    source,
    calendar,
    is_simulated,
    loaded_at
from {{ source('raw', 'loads') }}
