with

changes as (select * from {{ ref('stg_git__changes') }}),

landings as (
    select * from {{ ref('stg_git__landings') }}
    where landed_at < {{ as_of() }}
),

folders as (select * from {{ ref('stg_git__folders') }}),

recipes as (select * from {{ ref('stg_git__recipes') }}),

-- A layout's pattern also matches folders that never held a recipe.
package_folders as (
    select folder from changes
    where coalesce(old_id, new_id) is not null
    union
    select folder from folders
),

-- By name, so that a move between sections is one change and not two.
by_name as (
    select
        commit_id,
        folder_name,
        arg_min(old_id, folder) as old_id,
        arg_min(new_id, folder) as new_id,
        bool_or(old_id is null and new_id is not null) as is_added,
        bool_or(old_id is not null and new_id is null) as is_removed,
        sum(other_file_count)::bigint as other_file_count,
        list_sort(flatten(list(file_ids))) as file_ids
    from changes
    semi join package_folders using (folder)
    group by commit_id, folder_name
)

select
    landings.commit_number,
    by_name.* exclude (commit_id),
    old_recipes.version as old_version,
    new_recipes.version as new_version,
    new_recipes.revision as new_revision,
    coalesce(new_recipes.homepage, old_recipes.homepage) as homepage,
    coalesce(old_recipes.revision, '') != coalesce(new_recipes.revision, '')
        as has_new_revision,
    coalesce(old_recipes.maintainer, '') != coalesce(new_recipes.maintainer, '')
        as has_new_maintainer,
    old_recipes.body_checksum = new_recipes.body_checksum
    and by_name.other_file_count = 0 as is_bookkeeping
from by_name
inner join landings on by_name.commit_id = landings.commit_id
left join recipes as old_recipes on by_name.old_id = old_recipes.recipe_id
left join recipes as new_recipes on by_name.new_id = new_recipes.recipe_id
