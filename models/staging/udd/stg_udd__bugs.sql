select
    load_id,
    file_name,
    line_number,
    bug_id,
    regexp_extract_all(lower(coalesce(filed_against, sources, '')), '[^\s,]+')
        as filed_against,
    regexp_extract_all(lower(coalesce(sources, '')), '[^\s,]+') as sources,
    -- UDD dates a bug in 1970 if it has no date.
    coalesce(created_at, timestamp '1970-01-01') as created_at,
    severity as importance,
    status
from {{ source('raw_udd', 'udd_bugs') }}
