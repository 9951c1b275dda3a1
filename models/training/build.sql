{{ config(materialized='table') }}

with

present as (select * from {{ ref('int_present') }}),

-- match_examples is hashed by its parts, which are far smaller than their join.
row_hashes as (
    {% for model in [
        ref('bug_trend_examples'), ref('developer_examples'), ref('dim_releases'),
        ref('match_features'), ref('person_features'), ref('cycle_features'),
        ref('int_cycle_outcomes'), ref('int_match_outcomes'), ref('int_signers'),
    ] %}
        {{ 'union all' if not loop.first }}
        -- A sum, because it does not depend on the order of rows.
        select sum(hash(each_row)) as row_hash
        from {{ model }} as each_row  -- noqa: AL05
    {% endfor %}
)

select
    left(md5(coalesce(sum(row_hash), 0)::varchar), 16) as fingerprint,
    (select present.attention_index from present) as attention_index,
    {{ var('paper') }} as is_paper,
    {{ var('developer_history_releases') }} as developer_history_releases
from row_hashes
