with

releases as (select * from {{ ref('int_releases') }}),

listings as (
    select * from {{ ref('int_package_releases') }}
    where is_known_on_release_day
),

bugs as (select * from {{ ref('int_bug_activity') }}),

uploads as (select * from {{ ref('int_upload_activity') }}),

graph as (select * from {{ ref('int_close_neighbours') }}),

packages as (
    select
        releases.release,
        listings.package,
        releases.release_date as as_of_date,
        listings.release_index,
        listings.section,
        {{ name_prefix('listings.package') }} as prefix,
        -- php5 and php7.0 are one program.
        regexp_replace(listings.package, '[-.0-9]+', '', 'g') as stem,
        -- A logarithm, so that one busy relative does not decide a mean.
        {{ exact('ln(1 + coalesce(bugs.bug_day_rate_6m, 0))') }} as heat,
        listings.release_index - min(listings.release_index)
            over (partition by listings.package) as releases_since_joining,
        bugs.* exclude (release_index, package),
        uploads.* exclude (release_index, package),
        graph.dependent_count,
        graph.dependency_count
    from listings
    inner join releases using (release_index)
    left join bugs using (release_index, package)
    left join uploads using (release_index, package)
    left join graph using (release_index, package)
    where listings.release_index <= releases.bug_forecast_index
),

links as (
    select
        release_index,
        package,
        unnest(neighbours) as neighbour
    from graph
),

neighbourhoods as (
    select
        links.release_index,
        links.package,
        (sum(packages.heat) / count(*) / 65536)::float as neighbour_heat
    from links
    inner join packages
        on links.release_index = packages.release_index
        and links.neighbour = packages.package
    group by links.release_index, links.package
)

select
    packages.* exclude (release_index, section, prefix, stem, heat),
    neighbourhoods.neighbour_heat,
    {% for family in ['prefix', 'stem', 'section'] %}
        (
            (sum(packages.heat) over by_{{ family }} - packages.heat) / 65536
            / nullif(count(*) over by_{{ family }} - 1, 0)
            * if(packages.{{ family }} is null, null, 1)
        )::float as {{ family }}_heat,
    {% endfor %}
    packages.days_since_first_bug
    - min(packages.days_since_first_bug) over by_stem as days_to_newer_series
from packages
left join neighbourhoods using (release_index, package)
window
    by_prefix as (partition by packages.release_index, packages.prefix),
    by_stem as (partition by packages.release_index, packages.stem),
    by_section as (partition by packages.release_index, packages.section)
