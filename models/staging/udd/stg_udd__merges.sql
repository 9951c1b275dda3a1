select
    load_id,
    file_name,
    line_number,
    bug_id,
    other_bug_id
from {{ source('raw_udd', 'udd_merges') }}
