with

states as (select * from {{ ref('int_package_states') }}),

present as (select * from {{ ref('dim_present') }}),

reach as (
    select * from {{ ref('int_reach') }}
    semi join present using (cutoff_index)
),

uploads as (select * from {{ ref('fct_uploads') }}),

carriers as (select * from {{ ref('rpt_package_carriers') }}),

maintainers as (select * from {{ ref('int_maintainers') }}),

opted_out as (
    select developer from {{ ref('dim_developers') }}
    where is_opted_out
),

graph_loads as (
    select distinct edges.load_id
    from {{ ref('int_table_dependencies') }} as edges
    inner join present
        on edges.listed_date <= present.as_of_date or edges.is_only_state
),

-- With no edge, a package has no dependents only if a graph speaks for it.
graphed as (
    select package from {{ ref('int_load_scopes') }}
    semi join graph_loads using (load_id)
    union
    select package from states
    where snapshot_index is not null
),

last_uploads as (
    select
        uploads.package,
        uploads.uploaded_at as last_uploaded_at,
        uploads.developer as last_uploader
    from uploads
    inner join present on uploads.uploaded_at < present.as_of_date
    -- Where later uploads are unknown, an old one would make it look abandoned.
    semi join states
        on uploads.package = states.package
        and (states.has_current_uploads or states.status = 'removed')
    where uploads.is_development
    qualify row_number() over (
            partition by uploads.package
            order by uploads.uploaded_at desc, uploads.upload_id asc
        ) = 1
),

recipes as (
    select
        package,
        arg_max(recipe_url, listing_id) as recipe_url
    from {{ ref('int_table_packages') }}
    where recipe_url is not null
    group by package
),

carrier_counts as (
    select
        package,
        count(*) as carrier_count
    from carriers
    group by package
)

select
    package,
    states.release,
    states.version,
    states.component,
    states.section,
    if(
        maintainers.is_opted_out or maintainers.developer in (from opted_out),
        null,
        maintainers.maintainer_name
    ) as maintainer,
    states.size_bytes,
    {% for count in ['dependent_count', 'transitive_dependent_count'] %}
        if(states.status = 'present', coalesce(
            reach.{{ count }}, if(graphed.package is null, null, 0)
        ), null) as {{ count }},
    {% endfor %}
    last_uploads.last_uploaded_at,
    if(
        last_uploads.last_uploader in (from opted_out),
        null,
        last_uploads.last_uploader
    ) as last_uploader,
    if(
        states.status = 'present' and states.has_current_people,
        coalesce(carrier_counts.carrier_count, 0),
        null
    ) as carrier_count,
    states.status,
    states.bug_signal,
    recipes.recipe_url
from states
left join maintainers using (maintainer)
left join graphed using (package)
left join reach using (package)
left join last_uploads using (package)
left join carrier_counts using (package)
left join recipes using (package)
order by package
