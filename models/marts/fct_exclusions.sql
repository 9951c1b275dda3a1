with

bugs as (select * from {{ ref('int_bug_records') }}),

published_bugs as (select * from {{ ref('fct_bugs') }}),

uploads as (select * from {{ ref('int_uploads') }}),

published_uploads as (select * from {{ ref('fct_uploads') }}),

given_sets as (select * from {{ ref('int_table_developers') }}),

signers as (select * from {{ ref('int_signers') }}),

releases as (select * from {{ ref('int_release_windows') }}),

dependencies as (select * from {{ ref('int_table_dependencies') }}),

recipe_names as (select * from {{ ref('int_git_dependencies') }}),

rejects as (select * from {{ ref('stg_raw__rejects') }}),

records as (
    select
        bugs.* exclude (bug_signal),
        bugs.created_at::date as record_date,
        'bug' as record_kind,
        bugs.bug_id as detail,
        coalesce(bugs.exclusion_reason, published_bugs.exclusion_reason)
            as reason
    from bugs
    left join published_bugs using (bug_id, package)
    union all by name
    select
        uploads.*,
        uploads.uploaded_at::date as record_date,
        'upload' as record_kind,
        uploads.version as detail,
        coalesce(uploads.exclusion_reason, published_uploads.exclusion_reason)
            as reason
    from uploads
    left join published_uploads using (upload_id)
    union all by name
    select
        given_sets.*,
        'developer' as record_kind,
        given_sets.signer_name as detail,
        if(
            releases.release is null,
            'lts_release',
            'signed_by_' || nullif(signers.kind, 'person')
        ) as reason
    from given_sets
    inner join signers using (signer_name, signer_email)
    left join releases using (release)
    union all by name
    select
        *,
        'dependency' as record_kind,
        release as detail,
        if(package = depends_on, 'self_loop', null) as reason
    from dependencies
    union all by name
    select
        load_id,
        package,
        coalesce(nullif(release, ''), 'tip') as file_name,
        'dependency' as record_kind,
        unresolved_name as detail,
        if(depends_on is null, 'unresolved_name', null) as reason
    from recipe_names
    union all by name
    select
        *,
        'input' as record_kind
    from rejects
)

select
    row_number() over (
        order by record_kind, load_id, file_name, line_number, package, detail
    ) as exclusion_id,
    record_kind,
    reason,
    package,
    detail,
    load_id,
    file_name,
    line_number,
    record_date
from records
where reason is not null
