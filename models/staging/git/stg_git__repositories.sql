select
    load_id,
    has_sections,
    linked_pattern,
    commit_url,
    tree_url
from {{ source('raw_git', 'git_repositories') }}
