with

uploads as (select * from {{ ref('int_uploads') }}),

credits as (select * from {{ ref('int_upload_credits') }}),

given_sets as (select * from {{ ref('int_table_developers') }}),

cutoffs as (select * from {{ ref('int_cutoffs') }}),

signatures as (select * from {{ ref('int_signatures') }}),

work as (
    select
        credits.cutoff_index,
        uploads.package,
        uploads.signer_name,
        uploads.signer_email,
        uploads.uploaded_at,
        credits.is_new,
        uploads.urgency,
        uploads.closed_bug_count
    from uploads
    inner join credits on uploads.upload_id = credits.upload_id
    union all by name
    select
        cutoffs.cutoff_index,
        given_sets.package,
        given_sets.signer_name,
        given_sets.signer_email
    from given_sets
    inner join cutoffs
        on given_sets.listed_date > cutoffs.cycle_start_date
        and given_sets.listed_date <= cutoffs.as_of_date
    -- With --paper, an LTS release's people are not the next release's.
    where (given_sets.release != cutoffs.release) is not true
)

select
    work.cutoff_index,
    work.package,
    signatures.signature_id,
    bool_or(work.uploaded_at is null) as is_given,
    max(work.uploaded_at) as last_uploaded_at,
    count(*) filter (where work.is_new) as upload_count,
    count(*) filter (
        where work.is_new and work.urgency in ('high', 'critical', 'emergency')
    ) as high_urgency_count,
    count(*) filter (where work.is_new and work.urgency = 'medium')
        as medium_urgency_count,
    count(*) filter (where work.is_new and work.urgency = 'low')
        as low_urgency_count,
    coalesce(sum(work.closed_bug_count) filter (where work.is_new), 0)::bigint
        as closed_bug_count
from work
inner join signatures
    on work.signer_name = signatures.signer_name
    and work.signer_email = signatures.signer_email
where signatures.kind = 'person'
group by work.cutoff_index, work.package, signatures.signature_id
