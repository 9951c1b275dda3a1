select
    load_id,
    commit_id,
    folder,
    parse_filename(folder, 'forward_slash') as folder_name,
    old_id,
    new_id,
    other_file_count,
    file_ids
from {{ source('raw_git', 'git_changes') }}
