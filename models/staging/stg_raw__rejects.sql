select
    load_id,
    file_name,
    line_number,
    package,
    reason,
    detail
from {{ source('raw', 'rejects') }}
