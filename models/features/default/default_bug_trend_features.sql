{{ config(materialized='batched_table') }}

with

lags as (
    select * from {{ ref('int_bug_lags') }}
    where {{ in_batch() }}
),

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

listings as not materialized (
    select * from {{ ref('int_cutoff_packages') }}
    where is_known_at_cutoff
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
        cutoffs.first_cutoff_index,
        listings.package,
        min(cutoff_index) as first_index
    from listings
    inner join cutoffs using (cutoff_index)
    group by cutoffs.first_cutoff_index, listings.package
),

packages as (
    select
        lags.*,
        listings.section,
        {{ name_prefix('listings.package') }} as prefix,
        -- php5 and php7.0 are one program.
        regexp_replace(listings.package, '[-.0-9]+', '', 'g') as stem,
        -- A logarithm, so that one busy relative does not decide a mean.
        {{ exact('ln(1 + coalesce(bugs.bug_day_rate_6m, 0))') }} as heat,
        listings.cutoff_index - joinings.first_index as releases_since_joining,
        bugs.* exclude (cutoff_index, package),
        uploads.* exclude (cutoff_index, package),
        graph.dependent_count,
        graph.dependency_count
    from lags
    inner join listings using (cutoff_index, package)
    inner join cutoffs using (cutoff_index)
    inner join joinings using (first_cutoff_index, package)
    left join bugs using (cutoff_index, package)
    left join uploads using (cutoff_index, package)
    left join graph using (cutoff_index, package)
    where {{ in_batch('listings.cutoff_index') }}
),

{% set families = ['prefix', 'stem', 'section'] %}

{% for family in families %}
    by_{{ family }} as (
        select
            cutoff_index,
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
        cutoff_index,
        package,
        unnest(neighbours) as neighbour
    from graph
),

neighbourhoods as (
    select
        links.cutoff_index,
        links.package,
        (sum(packages.heat) / count(*) / 65536)::float as neighbour_heat
    from links
    inner join packages
        on links.cutoff_index = packages.cutoff_index
        and links.neighbour = packages.package
    group by links.cutoff_index, links.package
)

select
    packages.* exclude (section, prefix, stem, heat),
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
left join neighbourhoods using (cutoff_index, package)
{% for family in families %}
    left join by_{{ family }} using (cutoff_index, {{ family }})
{% endfor %}
