{{ config(materialized='batched_table') }}

with

history as (
    select * from {{ ref('int_developer_history') }}
    where {{ in_batch() }}
),

people as (
    select
        cutoff_index,
        package,
        developer_id,
        list_sort(list(releases_ago)) as each_releases_ago,
        min(releases_ago) as releases_since_last,
        max(releases_ago) as releases_since_first,
        count(*) as release_count,
        max(last_uploaded_at) as last_uploaded_at,
        sum(upload_count * {{ release_bit('releases_ago') }})::bigint
            as upload_weight,
        sum({{ decay(4, 'releases_ago') }})::bigint as lasting_weight,
        {{ decay(45, 'min(cycle_start_date - last_uploaded_at::date)') }}
            as recent_weight,
        bit_or({{ release_bit('releases_ago') }}) as work_mask
    from history
    group by cutoff_index, package, developer_id
),

placed as (
    select
        *,
        row_number() over (
            partition by cutoff_index, package
            order by
                releases_since_last asc, last_uploaded_at desc,
                release_count desc, developer_id asc
        ) as recency_rank,
        bit_or(work_mask) over (partition by cutoff_index, package)
            as package_mask
    from people
)

select
    *,
    -- Moves each bit to the package's next release with any work: the carry
    -- of the addition runs through the releases that had none.
    ((work_mask << 1) + xor(package_mask, -1)) & package_mask as incumbent_mask,
    work_mask - (work_mask & incumbent_mask) as arrival_mask,
    incumbent_mask - (work_mask & incumbent_mask) as departure_mask
from placed
