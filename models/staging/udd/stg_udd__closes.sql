select
    load_id,
    file_name,
    line_number,
    package,
    version,
    'debian:' || bug_id as bug_id
from {{ source('raw_udd', 'udd_closes') }}
