select
    load_id,
    source,
    distribution,
    calendar,
    coalesce(covers_all, source not in ('system', 'tables')) as covers_all,
    is_simulated,
    loaded_at
from {{ source('raw', 'loads') }}
