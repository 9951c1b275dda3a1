{{ config(materialized='batched_table') }}

with

releases as (
    select * from {{ ref('dim_releases') }}
    where {{ in_batch() }}
),

listings as not materialized (
    select * from {{ ref('int_package_releases') }}
    where is_known_on_release_day
),

bugs as (
    select * from {{ ref('int_bug_activity') }}
    where {{ in_batch() }}
),

uploads as (
    select * from {{ ref('int_upload_activity') }}
    where {{ in_batch() }}
),

graph as (
    select * from {{ ref('int_close_neighbours') }}
    where {{ in_batch() }}
),

joinings as (
    select
        package,
        min(release_index) as first_index
    from listings
    group by package
),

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
        listings.release_index - joinings.first_index as releases_since_joining,
        bugs.* exclude (release_index, package),
        uploads.* exclude (release_index, package),
        graph.dependent_count,
        graph.dependency_count
    from listings
    inner join releases using (release_index)
    inner join joinings using (package)
    left join bugs using (release_index, package)
    left join uploads using (release_index, package)
    left join graph using (release_index, package)
    where
        listings.release_index <= releases.bug_forecast_index
        and {{ in_batch('listings.release_index') }}
),

{% set families = ['prefix', 'stem', 'section'] %}

{% for family in families %}
    by_{{ family }} as (
        select
            release_index,
            {{ family }},
            sum(heat) as heat,
            count(*) as package_count,
            min(days_since_first_bug) as days_since_first_bug
        from packages
        group by all
    ),
{% endfor %}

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
    {% for family in families %}
        (
            (by_{{ family }}.heat - packages.heat) / 65536
            / nullif(by_{{ family }}.package_count - 1, 0)
        )::float as {{ family }}_heat,
    {% endfor %}
    packages.days_since_first_bug - by_stem.days_since_first_bug
        as days_to_newer_series
from packages
left join neighbourhoods using (release_index, package)
{% for family in families %}
    left join by_{{ family }} using (release_index, {{ family }})
{% endfor %}
