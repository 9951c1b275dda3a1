with

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

people as (select * from {{ ref('int_package_people') }}),

uploaders as (select * from {{ ref('int_package_uploaders') }}),

work as (
    select
        cutoff_index,
        developer_id,
        count(*) filter (where releases_since_last = 1) as person_package_count,
        count(*) as person_lifetime_package_count,
        count(*) filter (where recency_rank = 1) as person_held_count,
        count(*) filter (where arrival_mask >= {{ release_bit(1) }})
            as person_arrival_count,
        min(releases_since_last) as person_releases_since_last,
        max(releases_since_first) as person_releases_since_first,
        max(last_uploaded_at) as last_uploaded_at,
        {{ mask_count('sum(upload_weight)') }} as person_upload_rate,
        {{ mask_count('sum(arrival_mask)') }} as person_arrival_rate,
        {{ mask_count('bit_or(arrival_mask)') }} as person_arrival_regularity,
        {{ mask_share('sum(arrival_mask)', 'sum(work_mask)') }}
            as person_arrival_share,
        {% for name, releases in {
            'loss': '-1',
            'last_loss': release_bit(1),
            'quick_loss': '(arrival_mask << 1)',
        }.items() %}
            {{ mask_share(
                'sum(departure_mask & ' ~ releases ~ ')',
                'sum(incumbent_mask & ' ~ releases ~ ')'
            ) }} as person_{{ name }}_share,
        {% endfor %}
        -- Clearing the lowest bit leaves every arrival but the first.
        {{ mask_share(
            'sum(arrival_mask & (arrival_mask - 1))', 'sum(arrival_mask)'
        ) }} as person_return_share,
        {{ mask_share(
            'sum(work_mask & ' ~ release_bit(1) ~ ')', 'sum(work_mask)'
        ) }} as person_recent_share
    from people
    group by cutoff_index, developer_id
),

uploads as (
    select
        cutoff_index,
        developer_id,
        sum({{ exact('own_upload_rate_60d') }}) as recent,
        sum({{ exact('own_upload_rate_365d') }}) as lasting,
        sum({{ exact('own_patch_rate') }}) as patches
    from uploaders
    group by cutoff_index, developer_id
)

select
    cutoffs.release,
    cutoffs.cycle_start_date as as_of_date,
    work.* exclude (last_uploaded_at),
    cutoffs.cycle_start_date - work.last_uploaded_at::date
        as person_days_since_upload,
    (uploads.recent / 65536)::float as person_upload_rate_60d,
    (uploads.recent / uploads.lasting)::float as person_recent_upload_share,
    (uploads.patches / uploads.lasting)::float as person_patch_share
from work
inner join cutoffs using (cutoff_index)
left join uploads using (cutoff_index, developer_id)
