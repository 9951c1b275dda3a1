select
    load_id,
    commit_id,
    folder,
    parse_filename(folder, 'forward_slash') as folder_name,
    nullif(regexp_extract(folder, '([^/]+)/[^/]+$', 1), '') as parent_name,
    recipe_id,
    link_target
from {{ source('raw_git', 'git_folders') }}
