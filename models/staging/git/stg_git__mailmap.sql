select
    load_id,
    signature,
    mapped_signature
from {{ source('raw_git', 'git_mailmap') }}
