select
    load_id,
    commit_id,
    author,
    committer,
    subject,
    co_authors,
    list_transform(ticket_ids, lambda id: 'ticket:' || id) as ticket_ids,
    cve_ids
from {{ source('raw_git', 'git_commits') }}
