with

signatures as (select * from {{ ref('int_signatures') }}),

identities as (
    select * from {{ ref('int_identities') }}
    where as_of_date = date 'infinity'
),

spellings as (
    select
        identities.developer_id,
        signatures.*,
        coalesce(
            signatures.pinned_name,
            if(signatures.name_key is null, null, signatures.signer_name),
            nullif(split_part(signatures.email_key, '@', 1), ''),
            nullif(signatures.signer_name, ''),
            'unknown'
        ) as spelling
    from signatures
    inner join identities on signatures.signature_id = identities.signature_id
),

counted_spellings as (
    select
        *,
        sum(use_count) over (partition by developer_id, spelling)
            as spelling_count
    from spellings
),

best_spellings as (
    select
        developer_id,
        kind,
        spelling
    from counted_spellings
    qualify row_number() over (
            partition by developer_id
            order by
                pinned_name is null asc,
                name_key is null asc,
                -- U+FFFD stands for a byte that was not UTF-8.
                contains(spelling, chr(65533)) asc,
                name_key like '% %' desc,
                spelling_count desc,
                signature_id asc
        ) = 1
),

display_names as (
    select
        developer_id,
        if(
            row_number() over (
                partition by spelling order by kind != 'person', developer_id
            ) = 1,
            spelling,
            spelling || ' #' || developer_id
        ) as developer
    from best_spellings
)

select
    spellings.signature_id,
    spellings.signer_name,
    spellings.signer_email,
    spellings.kind,
    spellings.developer_id,
    display_names.developer
from spellings
inner join display_names on spellings.developer_id = display_names.developer_id
