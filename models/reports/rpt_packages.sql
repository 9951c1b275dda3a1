with

package_releases as (select * from {{ ref('int_package_releases') }}),

releases as (select * from {{ ref('dim_releases') }}),

present as (select * from {{ ref('int_present') }}),

reach as (select * from {{ ref('int_reach') }}),

records as (select * from {{ ref('int_uploads') }}),

uploads as (select * from {{ ref('fct_uploads') }}),

developers as (select * from {{ ref('fct_package_developers') }}),

histories as (select * from {{ ref('int_upload_histories') }}),

carriers as (select * from {{ ref('rpt_package_carriers') }}),

-- As the package is now or, if it has left or is yet to come, as it is nearest.
states as (
    select package_releases.*
    from package_releases
    cross join present
    where not package_releases.is_projected
    qualify row_number() over (
            partition by package_releases.package
            order by
                package_releases.release_index > present.present_index,
                abs(package_releases.release_index - present.present_index)
        ) = 1
),

-- Where a package's newest changelog could not be had, an older one would make
-- it look abandoned.
outdated as (
    select states.package
    from states
    cross join present
    inner join releases
        on least(states.release_index, present.developer_forecast_index - 1)
        = releases.release_index
    inner join histories on states.package = histories.package
    group by states.package, releases.release_date
    having max(histories.complete_until_date) < releases.release_date
),

-- An entry dated after every file's top entry has a mistyped year.
file_ends as (
    select
        if(
            is_changelog_entry,
            arg_min(uploaded_at, line_number),
            max(uploaded_at)
        ) as uploaded_at
    from records
    where exclusion_reason is null
    group by load_id, file_name, is_changelog_entry
),

last_uploads as (
    select
        package,
        uploaded_at as last_uploaded_at,
        developer as last_uploader
    from uploads
    anti join outdated using (package)
    where uploaded_at <= (select max(file_ends.uploaded_at) from file_ends)
    qualify row_number() over (
            partition by package order by uploaded_at desc, upload_id asc
        ) = 1
),

graphs as (select distinct release_index from reach),

worked_on as (select distinct package from developers),

carrier_counts as (
    select
        worked_on.package,
        count(carriers.developer) as carrier_count
    from worked_on
    anti join outdated using (package)
    left join carriers using (package)
    group by worked_on.package
)

select
    states.package,
    releases.release,
    states.version,
    states.component,
    states.section,
    nullif(trim(regexp_replace(
        states.maintainer, '<[^<>]*>|\S+@\S+', '', 'g'
    )), '') as maintainer,
    states.size_bytes,
    -- Null where the release has no graph.
    if(
        graphs.release_index is not null,
        coalesce(reach.dependent_count, 0),
        null
    ) as dependent_count,
    if(
        graphs.release_index is not null,
        coalesce(reach.transitive_dependent_count, 0),
        null
    ) as transitive_dependent_count,
    last_uploads.last_uploaded_at,
    last_uploads.last_uploader,
    carrier_counts.carrier_count
from states
inner join releases using (release_index)
left join graphs using (release_index)
left join reach using (release_index, package)
left join last_uploads using (package)
left join carrier_counts using (package)
order by states.package
