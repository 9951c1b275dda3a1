with

cutoffs as (
    select * from {{ ref('int_cutoffs') }}
    where not is_projected
),

packages as (
    select * from {{ ref('int_cutoff_packages') }}
    where is_known_at_cutoff
),

listings as (
    select distinct
        package,
        listed_date
    from {{ ref('int_listed_packages') }}
    where maintainer is not null
),

markers as (select * from {{ ref('orphan_markers') }}),

signatures as (
    select * from {{ ref('int_signatures') }}
    where kind = 'person'
),

identities as (select * from {{ ref('int_identities') }}),

texts as (
    select distinct
        maintainer,
        regexp_replace(maintainer, '<[^<>]*>|\S+@\S+', '', 'g') as name
    from packages
    where maintainer is not null
),

fields as materialized (
    select
        maintainer,
        {{ name_key('name') }} as name_key,
        {{ email_key(signature_email('maintainer')) }} as email_key,
        regexp_matches(trim(maintainer), (
            select string_agg(markers.pattern, '|' order by markers.pattern)
            from markers
        ), 'i') as is_orphaned
    from texts
),

matches as (
    select
        fields.maintainer,
        signatures.signature_id,
        -- Several people may sign with one short name.
        if(fields.email_key = signatures.email_key, 0, 1) as precedence
    from fields
    inner join signatures on fields.name_key = signatures.name_key
    union all
    -- People sign with their team's address too, so the names must not differ.
    select
        fields.maintainer,
        signatures.signature_id,
        2 as precedence
    from fields
    inner join signatures on fields.email_key = signatures.email_key
    where
        fields.name_key is null
        or list_has_any(
            split(fields.name_key, ' '), split(signatures.name_key, ' ')
        )
),

-- Unlike int_maintainers, by what was known of people on each day.
people as (
    select
        identities.as_of_date,
        matches.maintainer,
        arg_min(
            identities.developer_id,
            (matches.precedence, identities.developer_id)
        ) as developer_id
    from matches
    inner join identities using (signature_id)
    group by identities.as_of_date, matches.maintainer
),

held as (
    select
        packages.cutoff_index,
        cutoffs.as_of_date,
        packages.package,
        packages.maintainer,
        fields.is_orphaned,
        if(fields.is_orphaned, null, people.developer_id) as maintainer_id,
        if(fields.is_orphaned, null, coalesce(
            '#' || people.developer_id,
            fields.email_key,
            lower(packages.maintainer)
        )) as maintainer_key
    from packages
    inner join cutoffs using (cutoff_index)
    left join fields using (maintainer)
    left join people using (as_of_date, maintainer)
)

select
    held.*,
    if(held.maintainer is null, null, listings.listed_date) as listed_date
from held
asof left join listings
    on held.package = listings.package
    and held.as_of_date >= listings.listed_date
