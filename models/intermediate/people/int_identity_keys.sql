with

signatures as (select * from {{ ref('int_signatures') }}),

spellings as (select * from {{ ref('int_name_spellings') }}),

name_keys as (select * from {{ ref('int_name_keys') }}),

shared_emails as (select * from {{ ref('int_shared_emails') }}),

own_domains as (select * from {{ ref('int_own_domains') }}),

full_names as (
    select * from spellings
    where is_full_name
),

named_emails as (
    select
        email_key,
        min(first_used_date) as since_date
    from full_names
    group by email_key
),

named_signatures as (
    select
        *,
        signature_id in (select full_names.signature_id from full_names)
            as is_full_name
    from signatures
    where name_key is not null
)

-- The name as it stands. Two people may both sign as Alex, so a person's
-- single word counts only together with its address.
select
    signature_id,
    concat_ws(
        ' at ',
        kind || ' named ' || name_key,
        if(
            kind = 'person' and pinned_name is null and not is_full_name,
            {{ email_key('signer_email') }},
            null
        )
    ) as identity_key,
    first_used_date,
    null::date as withdrawn_date
from named_signatures
union all
select
    name_keys.signature_id,
    name_keys.identity_key,
    name_keys.first_used_date,
    -- A full name at its own address says more of a short one than a likeness.
    least(name_keys.withdrawn_date, named_emails.since_date) as withdrawn_date
from name_keys
inner join named_signatures using (signature_id)
left join named_emails
    on named_signatures.email_key = named_emails.email_key
    and not named_signatures.is_full_name
    and regexp_matches(name_keys.identity_key, '^(only|initials|letters) ')
union all
select
    signatures.signature_id,
    'person at ' || signatures.email_key as identity_key,
    signatures.first_used_date,
    shared_emails.since_date as withdrawn_date
from signatures
left join shared_emails on signatures.email_key = shared_emails.email_key
where signatures.email_key is not null and signatures.kind = 'person'
union all
select
    signature_id,
    'owner of ' || email_domain as identity_key,
    first_used_date,
    withdrawn_date
from own_domains
