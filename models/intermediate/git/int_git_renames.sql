with recursive

changes as (select * from {{ ref('int_git_changes') }}),

commits as (select * from {{ ref('int_git_commits') }}),

-- What a folder that goes and one that comes may have in common.
clues as (
    select
        changes.commit_number,
        changes.folder_name,
        changes.is_added,
        unnest(list_distinct(changes.file_ids || [
            coalesce(changes.old_id, changes.new_id),
            changes.homepage,
            if(
                commits.subject ~ '(?i)\b(renam|mov)(e|ed|ing)\b',
                'said to be renamed', null
            )
        ])) as clue
    from changes
    inner join commits on changes.commit_number = commits.commit_number
    where changes.is_added != changes.is_removed
),

-- A clue that more folders share, such as a licence, points at none of them.
pairs as (
    select
        commit_number,
        min(folder_name) filter (where not is_added) as old_name,
        min(folder_name) filter (where is_added) as new_name
    from clues
    group by commit_number, clue
    having count(*) = 2 and count(*) filter (where is_added) = 1
),

renames as (
    select
        commit_number,
        old_name,
        new_name
    from pairs
    group by commit_number, old_name, new_name
    qualify
        row_number() over (
            partition by commit_number, old_name
            order by count(*) desc, new_name asc
        ) = 1
        and row_number() over (
            partition by commit_number, new_name
            order by count(*) desc, old_name asc
        ) = 1
),

lives as (
    select
        folder_name,
        min(commit_number) as first_commit_number,
        max(commit_number) as last_commit_number
    from changes
    group by folder_name
),

-- A name that comes back, or that was in use before, has a history of its own.
-- That is how an old version is kept beside a new one.
links as (
    select renames.*
    from renames
    semi join lives as old_lives
        on renames.old_name = old_lives.folder_name
        and renames.commit_number = old_lives.last_commit_number
    semi join lives as new_lives
        on renames.new_name = new_lives.folder_name
        and renames.commit_number = new_lives.first_commit_number
),

chains as (
    select
        links.old_name,
        links.new_name as package
    from links
    anti join links as later on links.new_name = later.old_name
    union all
    select
        links.old_name,
        chains.package
    from links
    inner join chains on links.new_name = chains.old_name
)

select * from chains
