with

loads as (select * from {{ ref('stg_raw__loads') }}),

loaded_releases as (select * from {{ ref('stg_raw__releases') }}),

known_releases as (select * from {{ ref('int_known_releases') }}),

snapshots as (select * from {{ ref('stg_raw__snapshots') }}),

coverage as (select * from {{ ref('stg_raw__coverage') }}),

uploads as (select * from {{ ref('int_uploads') }}),

wanted as (
    select
        if(bool_or(calendar = 'half_years'), 'half_years', max(calendar))
            as calendar
    from loads
),

-- A file's first entry is its newest. A lower one may have a mistyped year.
upload_dates as (
    select
        unnest([min(uploaded_at), arg_min(uploaded_at, line_number)])::date
            as upload_date
    from uploads
    where exclusion_reason is null
    group by load_id, file_name
),

data_dates as (
    select snapshot_date as data_date from snapshots
    union all
    -- A day more, to take in the release that the forecast is for.
    select complete_until_date + 1 from coverage
    union all
    select upload_date + 1 from upload_dates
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
        loads.source = 'tables' as is_from_tables
    from loaded_releases
    inner join loads on loaded_releases.load_id = loads.load_id
    cross join wanted
    -- Among half-years, an index is a snapshot and not a release.
    where
        loads.source = 'tables'
        or wanted.calendar is distinct from 'half_years'
),

tables_span as (
    select
        min(release_date) as first_date,
        max(release_date) as last_date
    from given_releases
    where is_from_tables
),

-- A calendar from `tables` rules the years that it spans.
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
