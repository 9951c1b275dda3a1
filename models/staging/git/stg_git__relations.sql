select
    load_id,
    recipe_id,
    subpackages,
    provides,
    depends,
    build_depends,
    optional_depends,
    unread_count
from {{ source('raw_git', 'git_relations') }}
