-- These seeds store their rows in the schema people, so they must run first.
-- depends_on: {{ ref('developer_aliases') }}
-- depends_on: {{ ref('signer_rules') }}
with

uploads as (select * from {{ ref('int_uploads') }}),

developers as (select * from {{ ref('int_table_developers') }}),

aliases as (select * from {{ ref('stg_people__aliases') }}),

given_rules as (select * from {{ ref('stg_people__signer_rules') }}),

builtin_rules as (select * from {{ ref('builtin_signer_rules') }}),

uses as (
    select
        signer_name,
        signer_email,
        -- Without a usable date, an entry tells no cutoff about its signer.
        if(
            exclusion_reason in ('no_readable_date', 'stray_date'),
            date '9999-12-31',
            uploaded_at::date
        ) as used_date
    from uploads
    where exclusion_reason is distinct from 'repeat'
    union all
    select
        signer_name,
        signer_email,
        listed_date - 1 as used_date
    from developers
),

signatures as (
    select
        -- By first use, so that later data changes no id.
        row_number() over (order by min(used_date), signer_name, signer_email)
        ::integer as signature_id,
        signer_name,
        signer_email,
        min(used_date) as first_used_date,
        count(*) as use_count,
        -- People add and drop nicknames and affiliations.
        regexp_replace(signer_name, '\(.*?\)|\s[''"]\S+[''"]\s', ' ', 'g')
            as bare_name
    from uses
    group by signer_name, signer_email
),

-- The most specific alias wins.
pins as (
    select
        signatures.signature_id,
        first(
            aliases.developer
            order by
                aliases.email is null,
                aliases.name is null,
                aliases.precedence,
                aliases.developer
        ) as pinned_name
    from signatures
    inner join aliases
        on (lower(aliases.email) != signatures.signer_email) is not true
        and (
            aliases.name is null
            or {{ name_key('aliases.name') }}
            = {{ name_key('signatures.signer_name') }}
        )
    group by signatures.signature_id
),

keyed as (
    select
        signatures.* exclude (bare_name),
        pins.pinned_name,
        {{ name_key('coalesce(pins.pinned_name, signatures.bare_name)') }}
            as name_key,
        if(pins.pinned_name is null, nullif(signatures.signer_email, ''), null)
            as email_key
    from signatures
    left join pins on signatures.signature_id = pins.signature_id
),

rules as (
    select * from given_rules
    union all by name
    select * from builtin_rules
),

verdicts as (
    select
        keyed.signature_id,
        -- The user's rules come first, and then person, bot, team.
        first(
            rules.verdict
            order by
                rules.precedence nulls last,
                rules.verdict != 'person',
                rules.verdict
        ) filter (where rules.verdict != 'generic') as kind,
        bool_or(rules.verdict = 'generic' and rules.field = 'name')
            as has_generic_name,
        bool_or(rules.verdict = 'generic' and rules.field = 'email')
            as has_generic_email
    from rules
    inner join keyed
        on regexp_matches(
            if(rules.field = 'name', keyed.name_key, keyed.email_key),
            rules.pattern,
            'i'
        )
    group by keyed.signature_id
),

usable as (
    select
        keyed.* replace (
            if(verdicts.has_generic_name, null, keyed.name_key) as name_key,
            if(verdicts.has_generic_email, null, keyed.email_key) as email_key
        ),
        verdicts.kind
    from keyed
    left join verdicts on keyed.signature_id = verdicts.signature_id
)

select
    * replace (
        coalesce(
            kind,
            if(name_key is null and email_key is null, 'anonymous', 'person')
        ) as kind
    )
from usable
