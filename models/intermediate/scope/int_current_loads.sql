with

present as (select * from {{ ref('int_present') }}),

ends as (
    select
        load_id,
        coalesce(max(spans.complete_until_date), max(loads.loaded_at)::date)
            as end_date
    from {{ ref('stg_raw__loads') }} as loads
    left join {{ ref('int_load_spans') }} as spans using (load_id)
    group by load_id
)

select ends.load_id
from ends
cross join present
where
    ends.end_date <= {{ as_of() }}
    and ends.end_date <= present.as_of_date + {{ var('current_days') }}
