with

releases as (select * from {{ ref('int_release_windows') }}),

places as (select * from {{ ref('int_release_places') }}),

uploads as (
    select * from {{ ref('int_uploads') }}
    where exclusion_reason is null
),

reports as (select * from {{ ref('stg_raw__bugs') }}),

dependencies as (select * from {{ ref('stg_raw__dependencies') }}),

developers as (select * from {{ ref('stg_raw__developers') }}),

installed as (
    select * from {{ ref('stg_raw__binaries') }}
    inner join {{ ref('int_snapshots') }} using (load_id, snapshot)
    where not is_full_listing
),

named_for_release as (
    select
        release,
        package
    from dependencies
    union
    select
        release,
        depends_on
    from dependencies
    union
    select
        release,
        package
    from developers
),

first_uploads as (
    select
        package,
        min(uploaded_at) as uploaded_at
    from uploads
    group by package
),

first_reports as (
    select
        package,
        min(created_at) as created_at
    from reports
    where package is not null
    group by package
),

namings as (
    select
        named.package,
        places.release_index as known_index
    from named_for_release as named
    inner join places on named.release = places.release
    union all by name
    select
        first_uploads.package,
        releases.release_index as known_index
    from first_uploads
    asof left join releases on first_uploads.uploaded_at < releases.release_date
    union all by name
    select
        package,
        release_index as known_index,
        release_index as installed_index
    from installed
    union all by name
    -- A first bug puts a package in the release whose window it falls in,
    -- though nobody knew of it on that release's day.
    select
        first_reports.package,
        upcoming.release_index as known_index,
        containing.release_index as reported_index
    from first_reports
    asof left join releases as upcoming
        on first_reports.created_at < upcoming.release_date
    left join releases as containing
        on first_reports.created_at >= containing.release_date
        and first_reports.created_at < containing.bug_window_end_date
)

select
    package,
    least(min(known_index), min(reported_index)) as first_index,
    min(known_index) as known_index,
    max(installed_index) as installed_index
from namings
group by package
