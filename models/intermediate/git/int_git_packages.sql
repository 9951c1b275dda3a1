with

snapshots as (select * from {{ ref('stg_git__snapshots') }}),

folders as (select * from {{ ref('stg_git__folders') }}),

recipes as (select * from {{ ref('stg_git__recipes') }}),

repositories as (select * from {{ ref('stg_git__repositories') }}),

renames as (select * from {{ ref('int_git_renames') }}),

named as (
    select
        snapshots.release,
        folders.*,
        coalesce(renames.package, folders.folder_name) as package
    from snapshots
    inner join folders on snapshots.commit_id = folders.commit_id
    left join renames on folders.folder_name = renames.old_name
    where folders.link_target is null
)

select
    named.load_id,
    named.release,
    named.package,
    named.folder_name,
    named.recipe_id,
    recipes.version || coalesce('-' || recipes.revision, '') as version,
    if(repositories.has_sections, named.parent_name, null) as section,
    recipes.maintainer,
    repositories.tree_url || named.commit_id || '/'
    || replace(url_encode(named.folder), '%2F', '/') as recipe_url
from named
inner join repositories on named.load_id = repositories.load_id
left join recipes on named.recipe_id = recipes.recipe_id
-- A package can stand in two sections for a while.
qualify row_number() over (
        partition by named.release, named.package order by named.folder
    ) = 1
