-- The paper's Figure 1: a package, its dependencies and their developers, as
-- edges. By default systemd, in the latest release that has its developers.
--   dbt show -s package_neighbourhood --limit -1 --vars '{package: apt}'
{% set package = var('package', 'systemd') | string | replace("'", "''") %}
{% set release = var('release', '') | string | replace("'", "''") %}

with

dependencies as (select * from {{ ref('fct_dependencies') }}),

developers as (select * from {{ ref('fct_package_developers') }}),

releases as (select * from {{ ref('dim_releases') }}),

shown_release as (
    select
        coalesce(
            nullif('{{ release }}', ''),
            arg_max(releases.release, releases.release_index)
        ) as release
    from releases
    inner join developers using (release)
    where developers.package = '{{ package }}' and developers.is_set_complete
),

dependency_edges as (
    select
        dependencies.release,
        dependencies.package,
        'depends on' as relation,
        dependencies.depends_on as target
    from dependencies
    inner join shown_release using (release)
    where
        dependencies.package = '{{ package }}' and dependencies.via = 'depends'
)

select * from dependency_edges
union all
select
    developers.release,
    developers.package,
    'contributed by' as relation,
    developers.developer as target
from developers
inner join shown_release using (release)
where
    developers.package = '{{ package }}'
    or developers.package in (
        select dependency_edges.target from dependency_edges
    )
order by relation desc, package asc, target asc
