with

spellings as (select * from {{ ref('int_name_spellings') }}),

names as (
    select
        email_key,
        signature_id,
        first_used_date,
        words,
        whole_words,
        is_full_name,
        array_to_string(words, '') as letters,
        split_part(email_key, '@', 1) as mailbox,
        mailbox in (
            array_to_string(list_transform(words, lambda word: word[1]), ''),
            words[1][1] || words[-1][1],
            words[1][1] || words[-1]
        )
        or contains(mailbox, words[1]) and length(words[1]) > 1
            as has_own_mailbox,
        has_own_mailbox
        or starts_with(mailbox, words[1][:2])
        or list_bool_or(list_transform(
            whole_words,
            lambda word: length(word) > 2 and contains(email_key, word)
        ))
        or regexp_matches(email_key, '\d@|@(gmail|proton(mail)?|outlook|gmx)\.')
            as has_personal_email
    from spellings
    where
        -- Bare initials say nothing of who is behind them.
        whole_words != []
        -- A forge's no-reply address is one account's, whatever the name.
        and email_key not like '%@users.noreply.%'
),

-- A single word beside a full name is taken for a nickname, and not compared.
pairs as (
    select
        one.email_key,
        greatest(one.first_used_date, other.first_used_date) as since_date,
        one.signature_id,
        other.signature_id as other_id,
        -- One name within the other.
        list_has_all(one.whole_words, other.whole_words)
        or list_has_all(other.whole_words, one.whole_words)
        or contains(one.letters, other.letters)
        or contains(other.letters, one.letters)
        -- A misspelling.
        or 6 * damerau_levenshtein(one.letters, other.letters)
        <= length(one.letters) + len(one.words) - 1
        -- Another given name. A surname alone is as likely a relative's.
        or one.words[-1] = other.words[-1] and (
            one.words[1][:3] = other.words[1][:3]
            or one.has_own_mailbox != other.has_own_mailbox
        )
        -- Another surname or another login, at an address that is one person's.
        or (one.has_personal_email or other.has_personal_email) and (
            one.words[1] in other.whole_words
            or other.words[1] in one.whole_words
            or not one.is_full_name
        ) as is_related
    from names as one
    inner join names as other
        on one.email_key = other.email_key
        and one.signature_id < other.signature_id
        and one.is_full_name = other.is_full_name
),

unrelated_pairs as (
    select
        email_key,
        since_date
    from pairs
    group by email_key, since_date, signature_id, other_id
    having not bool_or(is_related)
)

select
    email_key,
    min(since_date) as since_date
from unrelated_pairs
group by email_key
