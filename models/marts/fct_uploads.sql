with

uploads as (select * from {{ ref('int_uploads') }}),

upload_releases as (select * from {{ ref('int_upload_releases') }}),

releases as (select * from {{ ref('int_release_windows') }}),

signers as (select * from {{ ref('int_signers') }})

select
    uploads.upload_id,
    uploads.package,
    uploads.version,
    uploads.uploaded_at,
    signers.developer,
    uploads.co_authors,
    uploads.urgency,
    uploads.closed_bug_ids,
    uploads.closed_bug_count,
    releases.release,
    coalesce(
        uploads.exclusion_reason,
        upload_releases.exclusion_reason,
        'signed_by_' || nullif(signers.kind, 'person')
    ) as exclusion_reason,
    signers.signature_id,
    uploads.is_stable_update,
    uploads.exclusion_reason is null as is_development,
    uploads.kind,
    uploads.is_nmu,
    uploads.sponsor,
    uploads.committer,
    uploads.commit_id,
    uploads.commit_url,
    uploads.former_name
from uploads
inner join signers using (signer_name, signer_email)
left join upload_releases using (upload_id)
left join releases using (release_index)
where uploads.exclusion_reason is distinct from 'repeat'
order by uploads.upload_id
