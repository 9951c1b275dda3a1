select
    build_id,
    fingerprint,
    is_whole
from {{ source('meta', 'builds') }}
