{{ config(materialized='cached_table') }}

with

present as (select * from {{ ref('int_present') }})

select
    left(md5(({{ sum_of_rows([
        ref('bug_trend_examples'), ref('dim_releases'), ref('developer_hash'),
    ]) }})::varchar), 16) as fingerprint,
    (select present.attention_index from present) as attention_index,
    {{ var('paper') }} as is_paper,
    {{ var('developer_history_releases') }} as developer_history_releases
