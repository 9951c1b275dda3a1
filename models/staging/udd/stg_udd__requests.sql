select
    load_id,
    file_name,
    line_number,
    package,
    upper(request_type) as request_type,
    bug_id,
    opened_at
from {{ source('raw_udd', 'udd_requests') }}
