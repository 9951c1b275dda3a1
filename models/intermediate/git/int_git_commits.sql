with

commits as (select * from {{ ref('stg_git__commits') }}),

landings as (select * from {{ ref('stg_git__landings') }}),

mailmap as (select * from {{ ref('stg_git__mailmap') }}),

repositories as (select * from {{ ref('stg_git__repositories') }}),

named_co_authors as (
    select
        commit_id,
        unnest(co_authors) as signature
    from commits
),

co_authors as (
    select
        commit_id,
        list_sort(list_distinct(list(
            {{ signature_name('coalesce(mapped_signature, signature)') }}
        ))) as co_authors
    from named_co_authors
    left join mailmap using (signature)
    group by commit_id
),

mapped as (
    select
        commits.* replace (
            coalesce(authors.mapped_signature, commits.author) as author,
            coalesce(committers.mapped_signature, commits.committer)
                as committer
        )
    from commits
    left join mailmap as authors on commits.author = authors.signature
    left join mailmap as committers on commits.committer = committers.signature
)

select
    mapped.load_id,
    mapped.commit_id,
    landings.commit_number,
    landings.landed_at,
    trim(split_part(mapped.author, '<', 1)) as signer_name,
    lower(regexp_extract(mapped.author, '<(.*)>', 1)) as signer_email,
    trim(split_part(mapped.committer, '<', 1)) as committer,
    coalesce(co_authors.co_authors, []) as co_authors,
    mapped.subject,
    mapped.cve_ids || mapped.ticket_ids as closed_bug_ids,
    repositories.commit_url || mapped.commit_id as commit_url
from mapped
inner join landings on mapped.commit_id = landings.commit_id
inner join repositories on mapped.load_id = repositories.load_id
left join co_authors on mapped.commit_id = co_authors.commit_id
-- Here already, so that no later commit can rename a package or make a sweep.
where landings.landed_at < {{ as_of() }}
