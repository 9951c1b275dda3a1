with

versions as (
    select version from {{ ref('stg_raw__binaries') }}
    union
    select source_version from {{ ref('stg_raw__binaries') }}
    union
    select version from {{ ref('stg_raw__source_packages') }}
    union
    select version from {{ ref('stg_raw__packages') }}
    union
    select version from {{ ref('stg_raw__changelog_entries') }}
    union
    select version from {{ ref('stg_raw__uploads') }}
    union
    select version from {{ ref('stg_udd__uploads') }}
)

select
    version,
    dense_rank() over (order by {{ version_key('version') }}) as version_order
from versions
where version is not null
