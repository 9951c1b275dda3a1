{{ config(materialized='table') }}

with

-- A sum, because it does not depend on the order of rows.
row_hashes as (
    select hash(bugs) as row_hash from {{ ref('bug_examples') }} as bugs
    union all
    select hash(people) from {{ ref('developer_examples') }} as people
    union all
    select hash(releases) from {{ ref('dim_releases') }} as releases
)

select
    left(md5(coalesce(sum(row_hash), 0)::varchar), 16) as fingerprint,
    {{ var('paper') }} as is_paper,
    {{ var('developer_history_releases') }} as developer_history_releases
from row_hashes
