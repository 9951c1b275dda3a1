with

all_loads as (select * from {{ ref('stg_raw__loads') }}),

-- Another distribution's vulnerabilities speak only for the names that match.
own_dumps as (
    select records.load_id from {{ ref('stg_osv__records') }} as records
    semi join all_loads on all_loads.distribution in records.ecosystems
),

loads as (
    select * replace (covers_all or load_id in (from own_dumps) as covers_all)
    from all_loads
),

mentions as (
    select
        *,
        bool_or(listed_date is not null) over (partition by load_id)
            as has_listing,
        count(*) over (partition by package) = 1 as is_known_only_here
    from {{ ref('int_load_packages') }}
    inner join loads using (load_id)
),

vendor_packages as (
    select package from {{ ref('int_upload_records') }}
    group by package
    having bool_and(is_from_vendor)
),

-- A folder's own package, such as a team's tool, is not the distribution's.
packages as (
    select
        package,
        bool_or(source not in ('tables', 'osv')) or not exists (
            select 1 from mentions as others
            where
                others.source != 'tables'
                and coalesce(others.listed_date, others.installed_date)
                is not null
        ) as is_in_distribution
    from mentions
    anti join vendor_packages using (package)
    group by package
)

-- What it lists or, with no listing, has records of. Any other mention counts
-- only where it cannot overrule what another source knows.
select
    load_id,
    package,
    known_date
from mentions
where
    not covers_all and (
        is_known_only_here
        or installed_date is not null
        or if(has_listing, listed_date is not null, has_records)
    )
union all
select
    loads.load_id,
    packages.package,
    date '-infinity' as known_date
from loads
cross join packages
where
    loads.covers_all
    and loads.source != 'archive'
    and (packages.is_in_distribution or loads.source = 'tables')
