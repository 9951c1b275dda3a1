select
    load_id,
    file_name,
    line_number,
    package,
    version,
    regexp_extract_all(lower(distributions), '\S+') as suites,
    urgency,
    coalesce(signer_name, '') as signer_name,
    lower(coalesce(signer_email, '')) as signer_email,
    uploaded_at,
    co_authors,
    list_transform(launchpad_bug_ids, lambda id: 'lp:' || ltrim(id, '0'))
    || list_transform(debian_bug_ids, lambda id: 'debian:' || ltrim(id, '0'))
    || coalesce(cve_ids, []) as closed_bug_ids
from {{ source('raw', 'changelog_entries') }}
