with

loads as (select * from {{ ref('stg_raw__loads') }}),

loaded_releases as (select * from {{ ref('stg_raw__releases') }}),

known_releases as (select * from {{ ref('int_known_releases') }}),

snapshots as (
    select * from {{ ref('int_listings') }}
    where lister = 'archive' or not is_full_listing or listing = ''
),

spans as (select * from {{ ref('int_load_spans') }}),

uploads as (select * from {{ ref('int_uploads') }}),

wanted as (
    select
        case
            when bool_or(calendar = 'half_years') then 'half_years'
            when count(calendar) > 0 then max(calendar)
            when not exists (from loaded_releases) then 'half_years'
        end as calendar
    from loads
),

data_dates as (
    select listed_date as data_date from snapshots
    union all
    -- A day more, to take in the release that the present leads up to.
    select least(complete_until_date, {{ as_of() }}) + 1 from spans
    union all
    select first_date + 1 from spans
    where not exists (from loaded_releases) and not exists (
            select 1 from snapshots
            where snapshots.listing != ''
        )
    union all
    select min(uploaded_at)::date + 1 from uploads
    where exclusion_reason is null
),

standard_releases as (
    select
        known_releases.release,
        known_releases.release_date,
        known_releases.is_lts
    from known_releases
    inner join wanted on known_releases.distribution = wanted.calendar
    union all
    select
        strftime(half_years.starts_at, '%Y-%m') as release,
        half_years.starts_at::date as release_date,
        false as is_lts
    -- Debian began in August 1993.
    from range(date '1993-07-01', date '2100-01-01', to_months(6))
            as half_years (starts_at)
    inner join wanted on wanted.calendar = 'half_years'
),

standard_releases_with_data as (
    select * from standard_releases
    qualify
        lead(release_date, 1, date 'infinity') over (order by release_date)
        > (select min(data_dates.data_date) from data_dates)
        and lag(release_date, 1, date '-infinity') over (order by release_date)
        < (select max(data_dates.data_date) from data_dates)
),

given_releases as (
    select
        loaded_releases.release,
        loaded_releases.release_date,
        loaded_releases.is_lts,
        loads.source not in ('archive', 'demo') as is_from_tables
    from loaded_releases
    inner join loads on loaded_releases.load_id = loads.load_id
    cross join wanted
    -- Among half-years, an index is a snapshot and not a release.
    where is_from_tables or wanted.calendar is distinct from 'half_years'
),

tables_span as (
    select
        min(release_date) as first_date,
        max(release_date) as last_date
    from given_releases
    where is_from_tables
    having not bool_and(lower(release) in (
            select standard_releases.release from standard_releases
        ))
),

-- A calendar from `tables` rules the years that it spans, unless it only names
-- some of the distribution's own releases.
offers as (
    select * from given_releases
    union all
    select
        standard.*,
        false as is_from_tables
    from standard_releases_with_data as standard
    anti join tables_span
        on standard.release_date
        between tables_span.first_date and tables_span.last_date
),

one_per_name as (
    select
        * replace (
            coalesce(bool_or(is_lts) over (partition by lower(release)), false)
                as is_lts
        )
    from offers
    qualify row_number() over (
            partition by lower(release)
            order by is_from_tables desc, release_date asc
        ) = 1
)

select
    release,
    release_date,
    is_lts
from one_per_name
qualify row_number() over (
        partition by release_date order by is_from_tables desc, release asc
    ) = 1
