with

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

listings as (
    select * from {{ ref('int_cutoff_packages') }}
    where is_known_at_cutoff
),

people as (select * from {{ ref('int_package_people') }}),

maintainers as (select * from {{ ref('int_cutoff_maintainers') }}),

graph as (select * from {{ ref('int_close_neighbours') }}),

sightings as (
    select
        cutoff_index,
        package,
        true as is_known_before,
        max(developer_id) filter (where recency_rank = 1) as last_developer_id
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
        not bool_or(sightings.is_known_before) as is_joining
    from sightings
    inner join cutoffs on sightings.cutoff_index = cutoffs.cutoff_index
    where cutoffs.has_cycle_features
    group by sightings.cutoff_index, cutoffs.release, sightings.package
),

-- Of a package that joins during the cycle, only the name is known in time.
described as (
    select
        packages.*,
        if(packages.is_joining, cutoffs.as_of_date, cutoffs.cycle_start_date)
            as as_of_date,
        listings.package is not null as is_present,
        listings.maintainer,
        listings.section,
        maintainers.maintainer_id,
        graph.* exclude (cutoff_index, package)
    from packages
    inner join cutoffs using (cutoff_index)
    left join listings
        on packages.cutoff_index - 1 = listings.cutoff_index
        and packages.package = listings.package
    left join maintainers
        on packages.cutoff_index - 1 = maintainers.cutoff_index
        and packages.package = maintainers.package
    left join graph
        on packages.cutoff_index - 1 = graph.cutoff_index
        and packages.package = graph.package
        and not packages.is_joining
)

{% set keys = {
    'prefix': name_prefix('package'),
    'initials': "left(regexp_replace(package, '^lib', ''), 3)",
    'maintainer': "maintainer",
    'section': "section",
    'neighbour': "if(neighbours is null, null, package)",
    'successor': "last_developer_id",
    'colleague': "last_developer_id",
    'everyone': "''",
} %}

select
    {% for circle, key in keys.items() %}
        {{ circle_id(circle, key) }} as {{ circle }}_circle,
    {% endfor %}
    * exclude (maintainer, section)
from described
