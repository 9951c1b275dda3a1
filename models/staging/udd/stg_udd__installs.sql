select
    load_id,
    file_name,
    line_number,
    package,
    install_count
from {{ source('raw_udd', 'udd_installs') }}
