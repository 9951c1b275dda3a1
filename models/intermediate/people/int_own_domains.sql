-- Somebody who signs as `kite <git@kite.example>` has a domain of their own,
-- and may use another mailbox there for each project.
with

signatures as (select * from {{ ref('int_signatures') }}),

addresses as (
    select
        signature_id,
        name_key,
        first_used_date,
        split_part(email_key, '@', 1) as mailbox,
        split_part(email_key, '@', 2) as email_domain,
        split_part(email_domain, '.', 1) as handle
    from signatures
    where kind = 'person' and email_key is not null and name_key is not null
),

-- A company also signs with the name of its domain, but from other mailboxes.
domains as (
    select
        email_domain,
        min(first_used_date) as since_date
    from addresses
    where
        name_key = handle
        and mailbox in ('git', 'github', 'gitlab', 'code', 'me', handle)
    group by email_domain
),

members as (
    select
        *,
        -- Where mailboxes are named after people, or the domain after a
        -- surname, there are likely to be several people.
        name_key != handle and list_bool_or(list_transform(
            split(name_key, ' '),
            lambda word: word = handle
            or length(word) > 2 and contains(mailbox, word)
        ))
        or count(distinct nullif(name_key, handle)) over (
            partition by email_domain order by first_used_date
        ) > 1 as is_somebody_else
    from addresses
    inner join domains using (email_domain)
)

select
    signature_id,
    email_domain,
    greatest(first_used_date, since_date) as first_used_date,
    min(if(is_somebody_else, first_used_date, null))
        over (partition by email_domain) as withdrawn_date
from members
