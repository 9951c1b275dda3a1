with

signatures as (select * from {{ ref('int_signatures') }}),

spellings as (
    select
        signature_id,
        signer_name,
        email_key,
        first_used_date,
        unnest({{ name_spellings(bare_name('signer_name')) }}) as spelling
    from signatures
    where kind = 'person' and name_key is not null and pinned_name is null
),

split_spellings as (
    select
        *,
        nullif(regexp_extract(spelling, '\S \S+ (jr|sr|ii|iii)$', 1), '')
            as generation,
        left(spelling, coalesce(-length(generation) - 1, length(spelling)))
            as rest,
        {{ name_words('rest') }} as words
    from spellings
)

select
    * exclude (rest),
    list_filter(words, lambda word: strlen(word) > 1) as whole_words,
    -- Chinese, Japanese and Korean names are written without a space.
    len(whole_words) > 1
    or regexp_full_match(
        nfc_normalize(spelling), '[\p{Han}\p{Hangul}\p{Hiragana}]{3,}'
    ) as is_full_name
from split_spellings
