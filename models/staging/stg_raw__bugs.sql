select
    load_id,
    file_name,
    line_number,
    bug_id,
    package,
    created_at,
    importance,
    status,
    url
from {{ source('raw', 'bugs') }}
