{{ config(materialized='batched_table') }}

with

shortlists as (
    select * from {{ ref('int_shortlists') }}
    where {{ in_batch() }}
),

packages as (
    select * from {{ ref('int_cycle_packages') }}
    where {{ in_batch() }}
),

people as (
    select * from {{ ref('int_package_people') }}
    where {{ in_batch() }}
),

uploaders as (
    select * from {{ ref('int_package_uploaders') }}
    where {{ in_batch() }}
),

circle_people as not materialized (
    select * from {{ ref('int_circle_people') }}
    where {{ in_batch() }}
),

own_work as (
    select
        cutoff_index,
        package,
        developer_id,
        last_uploaded_at,
        recency_rank::integer as recency_rank,
        releases_since_last,
        releases_since_first,
        release_count::integer as release_count,
        releases_since_last - min(releases_since_last) over crew
            as releases_behind,
        (max(last_uploaded_at::date) over crew - last_uploaded_at::date)::int
            as days_behind,
        bit_count(arrival_mask) as own_arrival_count,
        bit_count(work_mask & incumbent_mask) as own_stay_count,
        {{ mask_count('work_mask') }} as own_work_rate,
        (work_mask / (1 + sum(work_mask) over crew))::float as own_work_share,
        (upload_weight / (1 + sum(upload_weight) over crew))::float
            as own_upload_share,
        (lasting_weight / sum(lasting_weight) over crew)::float
            as own_lasting_share
    from people
    window crew as (partition by cutoff_index, package)
),

own_uploads as (
    select
        *,
        (own_patch_rate / (
            0.1 + sum({{ exact('own_patch_rate') }}) over crew / 65536
        ))::float as own_patch_share,
        (own_regular_rate / (
            0.1 + sum({{ exact('own_regular_rate') }}) over crew / 65536
        ))::float as own_regular_share
    from uploaders
    window crew as (partition by cutoff_index, package)
),

{# A neighbour's people are candidates, but their shares predict nothing. #}
{% set measured = circles().split() | reject('eq', 'neighbour') | list %}

-- Wide columns are joined last, so that they pass through few joins.
circle_shares as (
    select
        shortlists.*,
        packages.release,
        packages.as_of_date,
        shortlists.developer_id = packages.maintainer_id as is_maintainer,
        {% for circle in measured %}
            {{ circle }}s.work_share as {{ circle }}_work_share,
            {{ circle }}s.arrival_share as {{ circle }}_arrival_share,
            {{ circle }}s.recent_share as {{ circle }}_recent_share,
        {% endfor %}
        successors.package_count as takeover_count,
        colleagues.package_count as shared_package_count
    from shortlists
    -- Every row has a match. But DuckDB takes an inner join here for a small
    -- one, and would hold its rows in memory once for each join below.
    left join packages using (cutoff_index, package)
    {% for circle in measured %}
        left join circle_people as {{ circle }}s
            on shortlists.cutoff_index = {{ circle }}s.cutoff_index
            and packages.{{ circle }}_circle = {{ circle }}s.circle_id
            and shortlists.developer_id = {{ circle }}s.developer_id
            -- Implied by the id, but it keeps each join's table small.
            and {{ circle }}s.kind = '{{ circle }}'
    {% endfor %}
)

select
    circle_shares.*,
    own_work.* exclude (cutoff_index, package, developer_id, last_uploaded_at),
    own_uploads.* exclude (cutoff_index, package, developer_id),
    (circle_shares.as_of_date - own_work.last_uploaded_at::date)::integer
        as days_since_own_upload
from circle_shares
left join own_work using (cutoff_index, package, developer_id)
left join own_uploads using (cutoff_index, package, developer_id)
