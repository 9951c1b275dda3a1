with

cycles as (select * from {{ ref('default_cycle_features') }}),

outcomes as (select * from {{ ref('int_cycle_outcomes') }}),

examples as not materialized (
    select
        cycles.* replace (outcomes.release as release),
        outcomes.is_forecast and outcomes.has_current_uploads as is_forecast,
        outcomes.is_idle,
        outcomes.is_idle is not null as is_eligible
    from cycles
    inner join outcomes using (cutoff_index, package)
    where
        outcomes.is_present
        -- Where no uploads are loaded, their absence says nothing.
        and (outcomes.is_previous_cycle_observed or cycles.upload_count > 0)
),

surplus as (
    {{ surplus_packages('examples') }}
)

select
    examples.*,
    if(
        examples.is_eligible and surplus.package is null,
        {{ var('upload_training_releases') }},
        0
    ) as training_releases
from examples
left join surplus using (cutoff_index, package)
