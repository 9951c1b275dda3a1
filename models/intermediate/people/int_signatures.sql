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
        {{ bare_name('signer_name') }} as bare_name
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
        on (
            aliases.email is null
            or {{ email_key('aliases.email') }}
            = {{ email_key('signatures.signer_email') }}
        )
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
        if(
            pins.pinned_name is null,
            {{ email_key('signatures.signer_email') }},
            null
        ) as email_key,
        -- With its capitals, by which a rule can tell CI from the name Ci.
        nullif(trim(regexp_replace(
            strip_accents(coalesce(pins.pinned_name, signatures.bare_name)),
            '[^\pL\pN]+', ' ', 'g'
        )), '') as cased_name
    from signatures
    left join pins on signatures.signature_id = pins.signature_id
),

rules as (
    select * from given_rules
    union all by name
    select * from builtin_rules
),

texts as (
    select
        signature_id,
        unnest(['name', 'email']) as field,
        unnest([cased_name, email_key]) as text
    from keyed
),

-- DuckDB compiles a stored pattern again for each row, and few texts match. So
-- each rule is first tried on many texts at once, one to a line.
batches as (
    select
        field,
        signature_id // 32 as batch_number,
        string_agg(text, chr(10) order by signature_id) as lines
    from texts
    group by field, batch_number
),

possible_rules as materialized (
    select
        rules.*,
        batches.batch_number
    from rules
    inner join batches on rules.field = batches.field
    where
        regexp_matches(batches.lines, '(?im)' || rules.pattern)
        -- These two anchors do not see the ends of lines.
        or regexp_matches(rules.pattern, '\\[Az]')
),

verdicts as (
    select
        texts.signature_id,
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
    from possible_rules as rules
    inner join texts
        on rules.field = texts.field
        and rules.batch_number = texts.signature_id // 32
    where regexp_matches(texts.text, rules.pattern, 'i')
    group by texts.signature_id
),

usable as (
    select
        keyed.* exclude (cased_name) replace (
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
