with

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

listings as (
    select * from {{ ref('int_cutoff_packages') }}
    where is_known_at_cutoff
),

people as (select * from {{ ref('int_package_people') }}),

graph as (select * from {{ ref('int_close_neighbours') }}),

sightings as (
    select
        cutoff_index,
        package,
        true as is_known_before,
        max(developer_id) filter (where recency_rank = 1) as last_developer_id,
        max(developer_id) filter (where recency_rank = 2)
            as earlier_developer_id
    from people
    group by cutoff_index, package
    union all by name
    select
        listings.cutoff_index + lags.releases_ago as cutoff_index,
        listings.package,
        lags.releases_ago = 1 as is_known_before
    from listings
    cross join generate_series(0, 1) as lags (releases_ago)
),

packages as (
    select
        sightings.cutoff_index::integer as cutoff_index,
        cutoffs.release,
        sightings.package,
        max(sightings.last_developer_id) as last_developer_id,
        max(sightings.earlier_developer_id) as earlier_developer_id,
        -- A package that joins during the cycle is described as it joins.
        sightings.cutoff_index - bool_or(sightings.is_known_before)::integer
            as listing_index
    from sightings
    inner join cutoffs on sightings.cutoff_index = cutoffs.cutoff_index
    where cutoffs.has_cycle_features
    group by sightings.cutoff_index, cutoffs.release, sightings.package
),

described as (
    select
        packages.*,
        cutoffs.as_of_date,
        listings.package is not null as is_present,
        listings.maintainer,
        listings.section,
        graph.* exclude (cutoff_index, package)
    from packages
    inner join cutoffs on packages.listing_index = cutoffs.cutoff_index
    left join listings
        on packages.listing_index = listings.cutoff_index
        and packages.package = listings.package
    left join graph
        on packages.listing_index = graph.cutoff_index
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
