select
    load_id,
    recipe_id,
    version,
    revision,
    maintainer,
    homepage,
    body_checksum
from {{ source('raw_git', 'git_recipes') }}
