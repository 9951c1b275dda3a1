with

packages as (select * from {{ ref('int_git_packages') }}),

relations as (select * from {{ ref('stg_git__relations') }}),

snapshots as (select * from {{ ref('stg_git__snapshots') }}),

folders as (select * from {{ ref('stg_git__folders') }}),

repositories as (select * from {{ ref('stg_git__repositories') }}),

recipes as (
    select
        packages.load_id,
        packages.release,
        packages.package,
        packages.folder_name,
        relations.* exclude (load_id, recipe_id)
    from packages
    left join relations on packages.recipe_id = relations.recipe_id
    -- A partial clone has only some old recipes, and those are no graph.
    qualify {{ var('graph_recipe_share') }} <= avg(
            (relations.recipe_id is not null)::integer
        ) over (partition by packages.release)
),

offers as (
    select
        release,
        package,
        folder_name as name,
        1 as precedence
    from recipes
    union all
    select
        recipes.release,
        recipes.package,
        folders.folder_name as name,
        2 as precedence
    from folders
    inner join snapshots on folders.commit_id = snapshots.commit_id
    inner join recipes
        on snapshots.release = recipes.release
        and folders.link_target = recipes.folder_name
    union all
    select
        release,
        package,
        unnest(subpackages) as name,
        2 as precedence
    from recipes
    union all
    select
        release,
        package,
        unnest(provides) as name,
        3 as precedence
    from recipes
),

-- A real package answers to its name before any provider does.
answers as (
    select
        release,
        package,
        lower(name) as name,
        precedence = 3 as is_virtual
    from offers
    qualify precedence
        = min(precedence) over (partition by release, lower(name))
),

wanted as (
    select
        load_id,
        release,
        package,
        unnest(depends) as name,
        'depends' as via
    from recipes
    union all
    select
        load_id,
        release,
        package,
        unnest(build_depends) as name,
        'build_depends' as via
    from recipes
    union all
    select
        load_id,
        release,
        package,
        unnest(optional_depends) as name,
        'optional_depends' as via
    from recipes
    union all
    select
        load_id,
        release,
        package,
        '(computed by the recipe)' as name,
        'depends' as via
    from recipes
    where unread_count > 0
),

resolved as (
    select
        wanted.load_id,
        wanted.release,
        wanted.package,
        answers.package as depends_on,
        if(answers.package is null, wanted.name, null) as unresolved_name,
        case
            when wanted.via = 'optional_depends' then wanted.via
            when wanted.via = 'build_depends'
                and regexp_matches(wanted.name, repositories.linked_pattern)
                is not true then wanted.via
            when answers.is_virtual then 'provides'
            else 'depends'
        end as via
    from wanted
    inner join repositories on wanted.load_id = repositories.load_id
    left join answers
        on wanted.release = answers.release
        and lower(wanted.name) = answers.name
)

select
    load_id,
    release,
    package,
    depends_on,
    unresolved_name,
    {{ strongest_via() }} as via
from resolved
where package is distinct from depends_on
group by load_id, release, package, depends_on, unresolved_name
