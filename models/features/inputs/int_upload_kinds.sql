with

uploads as (
    select
        *,
        regexp_replace(version, '-[^-]*$', '') as upstream_version
    from {{ ref('fct_uploads') }}
    where is_development
),

signatures as (select * from {{ ref('int_signatures') }})

select
    uploads.package,
    row_number() over by_time as upload_number,
    uploads.uploaded_at::date as upload_date,
    if(signatures.kind = 'person', signatures.signature_id, null)
        as signature_id,
    coalesce(uploads.closed_bug_count, 0) as closed_bug_count,
    (uploads.upstream_version != lag(uploads.upstream_version) over by_time)
    is not false as is_new_upstream,
    -- 1.0-1.1, 1.0-1ubuntu2 and 1.0-1+deb12u1 patch somebody else's 1.0-1.
    regexp_matches(uploads.version, '-[0-9]+[^-0-9][^-]*$|ubuntu|build|nmu')
    is true as is_patch
from uploads
inner join signatures using (signature_id)
window by_time as (
    partition by uploads.package
    order by
        uploads.uploaded_at, uploads.version, signatures.signer_name,
        signatures.signer_email, uploads.closed_bug_count
)
