with

packages as (select * from {{ ref('int_cycle_packages') }}),

people as (select * from {{ ref('int_package_people') }}),

uploads as (select * from {{ ref('int_upload_activity') }}),

persons as (select * from {{ ref('default_person_features') }}),

crews as (
    select
        cutoff_index,
        package,
        count(*)::integer as people_count,
        (count(*) filter (where releases_since_last = 1))::integer
            as last_people_count,
        min(releases_since_last) as releases_since_work,
        max(releases_since_first) as releases_since_first_work,
        {{ mask_count('max(package_mask)') }} as work_rate,
        {{ mask_share('sum(departure_mask)', 'sum(incumbent_mask)') }}
            as turnover_share,
        (
            sum(bit_count(departure_mask))
            / (1 + sum(bit_count(incumbent_mask)))
        )::float as lasting_turnover_share
    from people
    group by cutoff_index, package
)

select
    packages.cutoff_index,
    packages.release,
    packages.package,
    packages.as_of_date,
    packages.last_developer_id,
    crews.* exclude (cutoff_index, package),
    uploads.* exclude (cutoff_index, package),
    packages.dependent_count,
    packages.dependency_count,
    persons.person_days_since_upload as last_developer_days_since_upload,
    persons.person_upload_rate_60d as last_developer_upload_rate
from packages
left join crews using (cutoff_index, package)
left join uploads
    on packages.cutoff_index - 1 = uploads.cutoff_index
    and packages.package = uploads.package
left join persons
    on packages.cutoff_index = persons.cutoff_index
    and packages.last_developer_id = persons.developer_id
