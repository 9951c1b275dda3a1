select
    load_id,
    commit_id,
    commit_number,
    make_timestamp(landed_seconds * 1000000) as landed_at
from {{ source('raw_git', 'git_landings') }}
