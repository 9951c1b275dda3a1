with

renames as (select * from {{ ref('int_git_renames') }}),

folders as (
    select * from {{ ref('stg_git__folders') }}
    where link_target is null
),

listed as (
    select
        snapshot as listing,
        package,
        1 as precedence
    from {{ ref('stg_raw__binaries') }}
    union
    select
        concat(load_id, ' ', release) as listing,
        package,
        2 as precedence
    from {{ ref('stg_raw__packages') }}
    union
    select
        'git ' || folders.commit_id as listing,
        coalesce(renames.package, folders.folder_name) as package,
        1 as precedence
    from folders
    left join renames on folders.folder_name = renames.old_name
),

named as (
    select package from {{ ref('stg_raw__bugs') }}
    union all
    select package from {{ ref('stg_raw__uploads') }}
    union all
    select package from {{ ref('stg_raw__developers') }}
    union all
    select unnest([package, depends_on])
    from {{ ref('stg_raw__dependencies') }}
),

mentions as (
    select * from listed
    union all by name
    select * from named
),

spellings as (
    select
        package as spelling,
        coalesce(min(precedence), 3) as precedence,
        count(*) as use_count
    from mentions
    group by package
),

-- Only names with several spellings are looked at again, and those are few.
rivals as (
    select * from spellings
    qualify count(*) over (partition by lower(spelling)) > 1
),

-- Two spellings in one listing are two packages.
ambiguous as (
    select lower(listed.package) as lower_name
    from listed
    semi join rivals on listed.package = rivals.spelling
    group by listed.listing, lower(listed.package)
    having count(*) > 1
)

select
    old_name as spelling,
    package
from renames
union all
select
    rivals.spelling,
    first(rivals.spelling) over (
        partition by lower(rivals.spelling)
        order by
            rivals.precedence asc, rivals.use_count desc, rivals.spelling desc
    ) as package
from rivals
anti join ambiguous on lower(rivals.spelling) = ambiguous.lower_name
anti join renames on rivals.spelling = renames.old_name
qualify package != rivals.spelling
