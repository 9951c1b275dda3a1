with

loads as (select * from {{ ref('stg_raw__loads') }}),

mentions as (
    select * from {{ ref('int_load_packages') }}
    inner join loads using (load_id)
),

full_listings as (
    select distinct
        listed.load_id,
        listed.lister,
        listed.listed_date,
        loads.covers_all
    from {{ ref('int_listed_packages') }} as listed
    inner join loads using (load_id)
    where listed.is_full_listing
),

named as (
    select * from mentions
    -- A vulnerability does not show that the collection had its package then.
    where named_date is not null and source != 'osv'
),

-- A listing can leave a package out only if it speaks for it. A system's own
-- list outweighs every older one.
rulings as (
    select
        named.load_id,
        named.package,
        min(full_listings.listed_date) as ruled_date,
        bool_or(full_listings.load_id = named.load_id) as has_own_listing,
        min(full_listings.listed_date) filter (
            where full_listings.listed_date >= named.worked_date
        ) as next_listed_date
    from named
    cross join full_listings
    left join mentions as listers
        on named.package = listers.package
        and full_listings.load_id = listers.load_id
    where
        (full_listings.listed_date <= named.installed_date) is not true
        and (
            full_listings.load_id = named.load_id
            or full_listings.listed_date >= listers.listed_date
            -- Bugs get filed against any name, so alone they add no package.
            or full_listings.covers_all
            and (named.source != 'tables' or named.has_only_bugs)
        )
    group by named.load_id, named.package
)

select
    load_id,
    package,
    named.named_date,
    named.first_bug_date,
    coalesce(rulings.ruled_date, date 'infinity') as ruled_date,
    if(rulings.has_own_listing, named.worked_date, null) as worked_date,
    coalesce(rulings.next_listed_date, date 'infinity') as next_listed_date
from named
left join rulings using (load_id, package)
