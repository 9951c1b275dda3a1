with

builds as (select * from {{ ref('stg_meta__builds') }}),

present as (select * from {{ ref('int_present') }})

select
    (select builds.fingerprint from builds where builds.is_whole)
        as fingerprint,
    (select present.attention_index from present) as attention_index,
    {{ var('paper') }} as is_paper,
    {{ var('developer_history_releases') }} as developer_history_releases
