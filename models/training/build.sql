{{ config(materialized='table') }}

with

bugs as (select * from {{ ref('bug_examples') }}),

developers as (select * from {{ ref('developer_examples') }}),

releases as (select * from {{ ref('dim_releases') }}),

-- A sum, because it does not depend on the order of rows.
row_hashes as (
    select hash(bugs) as row_hash from bugs
    union all
    select hash(developers) from developers
    union all
    select hash(releases) from releases
)

select
    left(md5(coalesce(sum(row_hash), 0)::varchar), 16) as fingerprint,
    {{ var('paper') }} as is_paper,
    {{ var('developer_history_releases') }} as developer_history_releases
from row_hashes
