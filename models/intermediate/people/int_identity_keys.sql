with

signatures as (select * from {{ ref('int_signatures') }}),

names_by_email as (
    select
        email_key,
        name_key,
        name_key like '% %' as is_full_name,
        list_filter(split(name_key, ' '), lambda word: length(word) > 1)
            as words,
        min(first_used_date) as first_used_date
    from signatures
    where kind = 'person' and email_key is not null and name_key is not null
    group by email_key, name_key
),

-- An address is shared once two unrelated names have used it. A single word
-- beside a full name is taken for a nickname.
shared_emails as (
    select
        one.email_key,
        min(greatest(one.first_used_date, other.first_used_date)) as since_date
    from names_by_email as one
    inner join names_by_email as other
        on one.email_key = other.email_key
        and one.name_key < other.name_key
        and one.is_full_name = other.is_full_name
    where
        not list_has_any(one.words, other.words)
        and jaro_winkler_similarity(one.name_key, other.name_key) < 0.9
    group by one.email_key
),

named_emails as (
    select
        email_key,
        min(first_used_date) as since_date
    from names_by_email
    where is_full_name
    group by email_key
)

select
    signatures.signature_id,
    signatures.kind || ' named ' || signatures.name_key as identity_key,
    signatures.first_used_date,
    -- Two people may both sign as Alex. Their addresses know better.
    if(signatures.name_key like '% %', null, named_emails.since_date)
        as withdrawn_date
from signatures
left join named_emails on signatures.email_key = named_emails.email_key
where signatures.name_key is not null
union all
select
    signatures.signature_id,
    'person at ' || signatures.email_key as identity_key,
    signatures.first_used_date,
    shared_emails.since_date as withdrawn_date
from signatures
left join shared_emails on signatures.email_key = shared_emails.email_key
where signatures.email_key is not null and signatures.kind = 'person'
