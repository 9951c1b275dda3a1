select
    load_id,
    file_name,
    line_number,
    release,
    package,
    version,
    size_bytes,
    section,
    maintainer
from {{ source('raw', 'packages') }}
