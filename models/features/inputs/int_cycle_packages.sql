with

releases as (select * from {{ ref('dim_releases') }}),

listings as (
    select * from {{ ref('int_package_releases') }}
    where is_known_on_release_day
),

people as (select * from {{ ref('int_package_people') }}),

graph as (select * from {{ ref('int_close_neighbours') }}),

sightings as (
    select
        release_index,
        package,
        true as is_known_before,
        max(developer_id) filter (where recency_rank = 1) as last_developer_id,
        max(developer_id) filter (where recency_rank = 2)
            as earlier_developer_id
    from people
    group by release_index, package
    union all by name
    select
        listings.release_index + lags.releases_ago as release_index,
        listings.package,
        lags.releases_ago = 1 as is_known_before
    from listings
    cross join generate_series(0, 1) as lags (releases_ago)
),

packages as (
    select
        sightings.release_index::integer as release_index,
        releases.release,
        sightings.package,
        max(sightings.last_developer_id) as last_developer_id,
        max(sightings.earlier_developer_id) as earlier_developer_id,
        -- A package that joins during the cycle is described as it joins.
        sightings.release_index - bool_or(sightings.is_known_before)::integer
            as listing_index
    from sightings
    inner join releases on sightings.release_index = releases.release_index
    where releases.release_index between 2 and releases.developer_forecast_index
    group by sightings.release_index, releases.release, sightings.package
),

described as (
    select
        packages.*,
        releases.release_date as as_of_date,
        listings.package is not null as is_present,
        listings.maintainer,
        listings.section,
        graph.* exclude (release_index, package)
    from packages
    inner join releases on packages.listing_index = releases.release_index
    left join listings
        on packages.listing_index = listings.release_index
        and packages.package = listings.package
    left join graph
        on packages.listing_index = graph.release_index
        and packages.package = graph.package
)

{% set keys = {
    'prefix': name_prefix('package'),
    'subfamily': "nullif(regexp_extract(package, '^[^-]+-[a-z]+'), '')",
    'suffix': "nullif(regexp_extract(package, '-([a-z]+)[^a-z]*$', 1), '')",
    'initials': "left(regexp_replace(package, '^lib', ''), 3)",
    'maintainer': "maintainer",
    'section': "section",
    'sibling': "rarest_dependency",
    'neighbour': "if(neighbours is null, null, package)",
    'successor': "last_developer_id",
    'colleague': "last_developer_id",
    'everyone': "''",
} %}

select
    * exclude (maintainer, section, rarest_dependency),
    {% for circle, key in keys.items() %}
        {{ circle_id(circle, key) }} as {{ circle }}_circle,
    {% endfor %}
    {{ circle_id('colleague', 'earlier_developer_id') }}
        as earlier_colleague_circle
from described
