with

packages as (select * from {{ ref('int_listed_packages') }}),

signatures as (
    select * from {{ ref('int_signatures') }}
    where kind = 'person'
),

shared_emails as (select * from {{ ref('int_shared_emails') }}),

team_names as (
    select string_agg(pattern, '|' order by pattern) as pattern
    from {{ ref('builtin_signer_rules') }}
    where field = 'name' and verdict in ('team', 'bot')
),

markers as (
    select string_agg(pattern, '|' order by pattern) as pattern
    from {{ ref('orphan_markers') }}
),

texts as (
    select distinct
        maintainer,
        {{ maintainer_name('maintainer') }} as name
    from packages
    where maintainer is not null
),

fields as materialized (
    select
        maintainer,
        {{ name_key(bare_name('name')) }} as name_key,
        {{ email_key(signature_email('maintainer')) }} as email_key,
        regexp_matches(name, (select team_names.pattern from team_names), 'i')
        is true or regexp_matches(
            trim(maintainer), (select markers.pattern from markers), 'i'
        ) is true as is_impersonal
    from texts
),

matches as (
    select
        fields.maintainer,
        signatures.signature_id,
        case
            when fields.name_key = signatures.name_key then 1
            when list_has_any(
                    split(fields.name_key, ' '), split(signatures.name_key, ' ')
                ) then 2
            else 3
        end as precedence,
        if(precedence = 1, null, shared_emails.since_date) as shared_since_date
    from fields
    inner join signatures on fields.email_key = signatures.email_key
    left join shared_emails on fields.email_key = shared_emails.email_key
    -- People sign with their team's address, and lend a team their own.
    where not fields.is_impersonal
    union all
    select
        fields.maintainer,
        signatures.signature_id,
        4 as precedence,
        null as shared_since_date
    from fields
    inner join signatures on fields.name_key = signatures.name_key
    where
        fields.is_impersonal
        or (fields.email_key = signatures.email_key) is not true
)

select * from matches
