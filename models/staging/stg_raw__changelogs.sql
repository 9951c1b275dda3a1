select
    load_id,
    file_name,
    package,
    is_trimmed
from {{ source('raw', 'changelogs') }}
