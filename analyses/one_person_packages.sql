-- Which packages that others depend on are carried by one person alone?
with

carriers as (select * from {{ ref('rpt_package_carriers') }}),

packages as (select * from {{ ref('rpt_packages') }}),

developers as (select * from {{ ref('rpt_developers') }})

select
    package,
    packages.transitive_dependent_count,
    developer,
    developers.is_active,
    packages.last_uploaded_at
from carriers
inner join packages using (package)
inner join developers using (developer)
where carriers.is_alone and packages.transitive_dependent_count > 0
order by packages.transitive_dependent_count desc, package asc
