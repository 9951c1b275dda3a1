with

changes as (select * from {{ ref('int_git_changes') }}),

commits as (select * from {{ ref('int_git_commits') }}),

renames as (select * from {{ ref('int_git_renames') }}),

named as (
    select
        changes.*,
        coalesce(renames.package, changes.folder_name) as package
    from changes
    left join renames on changes.folder_name = renames.old_name
),

-- The two halves of a rename are one change, under the new name.
by_package as (
    select
        commit_number,
        package,
        arg_min(folder_name, (is_removed, folder_name)) as folder_name,
        min(old_version) as old_version,
        min(new_version) as new_version,
        min(new_revision) as new_revision,
        bool_or(is_added) as is_added,
        bool_or(is_removed) as is_removed,
        bool_or(has_new_revision) as has_new_revision,
        bool_or(has_new_maintainer) as has_new_maintainer,
        bool_and(is_bookkeeping) as is_bookkeeping,
        bool_or(new_id is not null) as is_recipe_changed
    from named
    group by commit_number, package
),

-- The recipe decides where it can. The subject speaks where there is none.
classed as (
    select
        commits.*,
        by_package.* exclude (commit_number),
        count(*) over (partition by commits.commit_number) as package_count,
        case
            when old_version != new_version then 'version'
            when is_added and is_removed then 'move'
            when is_added then 'new'
            when is_removed then 'removal'
            when is_bookkeeping and has_new_maintainer then 'handover'
            when is_bookkeeping and has_new_revision then 'rebuild'
            when regexp_matches(subject, '(?i)\b(re-?built?d?|rev[ -]?bump)\b')
                and not regexp_matches(subject, '(?i)\bfix|\bpatch')
                then 'rebuild'
            when new_version is null and package_count = 1 and regexp_matches(
                    subject, '(?i)\b(update|upgrade|bump)\w* .*\bv?\d+\.\d'
                ) then 'version'
            else 'fix'
        end as own_kind,
        -- "main/foo: use https" and "main/bar: use https" say the same.
        trim(replace(
            lower(regexp_replace(subject, '^\S+:\s', '')),
            lower(folder_name), ''
        )) as wording
    from by_package
    inner join commits on by_package.commit_number = commits.commit_number
),

counted as (
    select
        *,
        count(distinct package) over (
            partition by signer_name, signer_email, own_kind, wording
            order by epoch(landed_at) / 86400
            range between {{ var('sweep_days') }} preceding
            and {{ var('sweep_days') }} following
        ) as alike_count,
        -- A change to a patch leaves the version as it was.
        last_value(
            if(
                is_recipe_changed,
                { 'version': new_version, 'revision': new_revision }, null
            ) ignore nulls
        ) over (partition by package order by commit_number) as recipe
    from classed
)

select
    load_id,
    'git log' as file_name,
    row_number() over (order by commit_number, package) as line_number,
    commit_id,
    package,
    nullif(folder_name, package) as former_name,
    struct_extract(recipe, 'version')
    || coalesce('-' || struct_extract(recipe, 'revision'), '') as version,
    landed_at as uploaded_at,
    signer_name,
    signer_email,
    committer,
    co_authors,
    closed_bug_ids,
    len(closed_bug_ids) as closed_bug_count,
    commit_url,
    case
        when own_kind in ('fix', 'new')
            and package_count > {{ var('sweep_packages') }} then 'sweep'
        when own_kind = 'fix' and alike_count > {{ var('sweep_packages') }}
            then 'sweep'
        else own_kind
    end as kind
from counted
