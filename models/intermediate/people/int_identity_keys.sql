with

signatures as (select * from {{ ref('int_signatures') }}),

names_by_email as (
    select
        email_key,
        name_key,
        name_key like '% %' as is_full_name,
        list_filter(split(name_key, ' '), lambda word: length(word) > 1)
            as words,
        list_bool_or(list_transform(
            words, lambda word: contains(split_part(email_key, '@', 1), word)
        )) as names_address,
        min(first_used_date) as first_used_date
    from signatures
    -- Bare initials say nothing of who is behind them.
    where kind = 'person' and email_key is not null and name_key ~ '.*\S\S.*'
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
        not (
            -- One surname, or one name within the other.
            one.words[-1] = other.words[-1]
            or list_has_all(one.words, other.words)
            or list_has_all(other.words, one.words)
            -- A changed name, where the address is named after its owner.
            or list_has_any(one.words, other.words)
            and (one.names_address or other.names_address)
            -- A misspelling.
            or 6 * damerau_levenshtein(one.name_key, other.name_key)
            <= length(one.name_key)
        )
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
