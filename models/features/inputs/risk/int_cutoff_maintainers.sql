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

matches as (select * from {{ ref('int_maintainer_signatures') }}),

identities as (select * from {{ ref('int_identities') }}),

texts as (
    select distinct maintainer
    from packages
    where maintainer is not null
),

fields as materialized (
    select
        maintainer,
        {{ email_key(signature_email('maintainer')) }} as email_key,
        regexp_matches(trim(maintainer), (
            select string_agg(markers.pattern, '|' order by markers.pattern)
            from markers
        ), 'i') as is_orphaned
    from texts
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
    where (matches.shared_since_date < identities.as_of_date) is not true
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
