with

builds as (
    select * from {{ ref('stg_meta__builds') }}
    where is_whole
)

select
    (select builds.fingerprint from builds) as fingerprint,
    {{ var('paper') }} as is_paper,
    {{ var('least_chance') }}::double as least_chance,
    {{ var('developer_history_releases') }} as developer_history_releases
