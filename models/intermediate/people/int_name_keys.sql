with

spellings as (select * from {{ ref('int_name_spellings') }}),

single_words as (
    select
        *,
        regexp_replace(email_key, '\+[^@]*', '') as untagged_email
    from spellings
    where not is_full_name
),

-- A form leaves out some details of a name. Null is a detail not given.
forms as (
    -- The same words in any order.
    select
        signature_id,
        first_used_date,
        concat_ws(' ', 'words', list_sort(words), generation) as identity_key,
        []::varchar[] as details
    from spellings
    where is_full_name
    union all
    -- Morgan Vale is A. Morgan Vale, until there is a B. Morgan Vale.
    select
        signature_id,
        first_used_date,
        concat_ws(' ', 'whole words', list_sort(whole_words)) as identity_key,
        [
            list_string_agg(list_sort(
                list_filter(words, lambda word: strlen(word) = 1)
            )),
            generation
        ] as details
    from spellings
    where is_full_name
    union all
    -- M. Vale is Morgan Vale, until there is a Mary Vale.
    select
        signature_id,
        first_used_date,
        concat_ws(
            ' ',
            'initials',
            list_transform(words[:-2], lambda word: word[1]),
            words[-1]
        ) as identity_key,
        list_append(
            list_transform(words, lambda word: nullif(word, word[1])),
            generation
        ) as details
    from spellings
    where len(words) > 1 and length(words[-1]) > 1
    union all
    -- Alex with no address is the Alex who has one, until there are two.
    select
        signature_id,
        first_used_date,
        'only ' || spelling as identity_key,
        [email_key] as details
    from single_words
    union all
    -- A single word, and an address that differs only in its +tag, or in its
    -- host where the mailbox is too long to be the same by chance.
    select
        signature_id,
        first_used_date,
        'mailbox ' || spelling || ' at ' || if(
            length(split_part(untagged_email, '@', 1)) >= length(spelling) + 6,
            split_part(untagged_email, '@', 1),
            untagged_email
        ) as identity_key,
        []::varchar[] as details
    from single_words
    where email_key is not null
),

-- gabimarrow is Gabi Marrow. A short run of letters, such as joanna, is more
-- likely a name of its own.
run_together as (
    select
        signature_id,
        first_used_date,
        is_full_name,
        generation,
        array_to_string(unnest([
            words, words[2:] || words[:1], words[-1:] || words[:-2]
        ]), '') as letters
    from spellings
    where length(array_to_string(words, '')) >= 8
),

-- A single word can be a login, which is one person's, unlike a given name.
handles as (
    select
        signature_id,
        first_used_date,
        replace(spelling, ' ', '') as letters,
        -- Made up, as in w1ld or RustyOtter, or the name of an account or host.
        regexp_matches(letters, '\pL\d+\pL')
        or length(letters) >= 9 and regexp_matches(signer_name, '\p{Ll}\p{Lu}')
        or length(letters) >= 6 and (
            regexp_matches(letters, '\pL\d')
            or starts_with(email_key, letters || '@users.noreply.')
            or contains(email_key, '@' || letters || '.')
        ) as is_login
    from single_words
),

-- Neither of those two forms joins anybody before a full name or a login has
-- shown that it is one person's.
vouched_forms as (
    select
        signature_id,
        first_used_date,
        concat_ws(' ', 'letters', letters, generation) as identity_key,
        min(first_used_date) filter (where is_full_name)
            over (partition by identity_key) as vouched_date
    from run_together
    union all
    select
        signature_id,
        first_used_date,
        'login ' || letters as identity_key,
        min(first_used_date) filter (where is_login)
            over (partition by identity_key) as vouched_date
    from handles
),

readings as (
    select
        identity_key,
        details,
        min(first_used_date) as first_used_date
    from forms
    group by identity_key, details
),

ambiguous_forms as (
    select
        one.identity_key,
        greatest(one.first_used_date, other.first_used_date) as since_date
    from readings as one
    inner join readings as other
        on one.identity_key = other.identity_key
        and one.details < other.details
    where
        list_bool_or(list_transform(
            generate_series(1, len(one.details)),
            lambda place: one.details[place] != other.details[place]
        ))
    union all
    -- A login that is also somebody's given name or surname.
    select
        'login ' || unnest(words) as identity_key,
        first_used_date as since_date
    from spellings
    where is_full_name
),

all_forms as (
    select
        signature_id,
        identity_key,
        first_used_date
    from forms
    union all
    select
        signature_id,
        identity_key,
        greatest(first_used_date, vouched_date) as first_used_date
    from vouched_forms
    where vouched_date is not null
)

select
    all_forms.signature_id,
    identity_key,
    min(all_forms.first_used_date) as first_used_date,
    min(ambiguous_forms.since_date) as withdrawn_date
from all_forms
left join ambiguous_forms using (identity_key)
group by all_forms.signature_id, identity_key
