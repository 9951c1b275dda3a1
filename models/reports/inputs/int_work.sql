with

present as (select * from {{ ref('dim_present') }}),

uploads as (select * from {{ ref('fct_uploads') }}),

sets as (select * from {{ ref('int_table_developers') }}),

signers as (select * from {{ ref('int_signers') }}),

work as (
    select
        package,
        signature_id,
        release,
        uploaded_at::date as worked_date,
        1 as upload_count
    from uploads
    where is_development
    union all
    select
        sets.package,
        signers.signature_id,
        sets.release,
        sets.listed_date - 1 as worked_date,
        0 as upload_count
    from sets
    inner join signers using (signer_name, signer_email)
)

select
    work.package,
    signers.developer,
    max(work.worked_date) as last_worked_date,
    arg_max(work.release, (work.worked_date, work.release)) as last_release,
    count(distinct work.release)
    filter (where work.worked_date >= present.carried_since_date)
        as release_count,
    sum(if(
        work.worked_date >= present.carried_since_date, work.upload_count, 0
    ))::bigint as upload_count
from work
inner join signers using (signature_id)
inner join present on work.worked_date < present.as_of_date
where signers.kind = 'person'
group by work.package, signers.developer
