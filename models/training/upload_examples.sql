with

cycles as (select * from {{ ref('default_cycle_features') }}),

outcomes as (select * from {{ ref('int_cycle_outcomes') }})

select
    cycles.*,
    outcomes.release_index,
    outcomes.is_forecast,
    outcomes.is_idle,
    outcomes.is_idle is not null as is_eligible,
    outcomes.is_idle is not null as is_labelled
from cycles
inner join outcomes using (release, package)
where
    outcomes.is_present
    and not outcomes.is_joining
    -- Where no uploads are loaded, their absence says nothing.
    and (outcomes.is_previous_cycle_observed or cycles.upload_count > 0)
