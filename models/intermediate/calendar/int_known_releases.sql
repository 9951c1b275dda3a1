with

seeded as (select * from {{ ref('release_calendar') }}),

overrides as (select * from {{ ref('stg_raw__calendar') }}),

loads as (select * from {{ ref('stg_raw__loads') }}),

offers as (
    select * from seeded
    union all by name
    select
        overrides.*,
        loads.loaded_at
    from overrides
    inner join loads on overrides.load_id = loads.load_id
)

select
    distribution,
    release,
    release_date,
    is_lts,
    max(debian_version) over (partition by distribution, release)
        as debian_version
from offers
qualify row_number() over (
        partition by distribution, release
        order by loaded_at desc nulls last, load_id asc
    ) = 1
