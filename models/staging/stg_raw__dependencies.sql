select
    load_id,
    file_name,
    line_number,
    release,
    package,
    depends_on
from {{ source('raw', 'dependencies') }}
