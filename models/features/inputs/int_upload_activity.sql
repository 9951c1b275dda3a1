with

cutoffs as (
    select * from {{ ref('int_feature_cutoffs') }}
    where has_features
),

uploads as (select * from {{ ref('int_upload_kinds') }}),

aged as (
    select
        cutoffs.cutoff_index,
        uploads.*,
        cutoffs.as_of_date - uploads.upload_date as age
    from uploads
    inner join cutoffs on uploads.upload_date < cutoffs.as_of_date
)

select
    cutoff_index,
    package,
    count(*)::integer as upload_count,
    min(age)::integer as days_since_upload,
    max(age)::integer as days_since_first_upload,
    (min(age) filter (where is_new_upstream))::integer as days_since_upstream,
    arg_max(is_patch, upload_number)::tinyint as is_patched,
    {% for days in [60, 180, 720] %}
        {{ decayed_sum(1, days, 'age') }} as upload_rate_{{ days }}d,
    {% endfor %}
    {{ decayed_sum('is_new_upstream', 180, 'age') }} as upstream_rate,
    {{ decayed_sum('is_patch', 180, 'age') }} as patch_rate,
    {{ decayed_sum('closed_bug_count', 180, 'age') }} as fix_rate
from aged
group by cutoff_index, package
