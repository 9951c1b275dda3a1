select
    load_id,
    release,
    commit_id
from {{ source('raw_git', 'git_snapshots') }}
