with

risks as not materialized (select * from {{ ref('default_risk_features') }}),

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

coverage as (select * from {{ ref('int_cutoff_coverage') }}),

outcomes as (select * from {{ ref('int_orphan_outcomes') }}),

reach as (select * from {{ ref('int_reach') }}),

examples as not materialized (
    select
        risks.* replace (cutoffs.cutoff as release),
        outcomes.* exclude (cutoff_index, package),
        outcomes.becomes_orphaned is not null as is_eligible,
        -- With no year to learn from, the chance is unknown.
        cutoffs.is_present and cutoffs.as_of_date >= (
            select min(known.known_date) from outcomes as known
            where known.cutoff_index >= cutoffs.first_cutoff_index
        ) is true as is_forecast,
        {{ importance('reach.transitive_dependent_count') }} as importance
    from risks
    inner join cutoffs using (cutoff_index)
    inner join coverage using (cutoff_index, package)
    left join outcomes using (cutoff_index, package)
    left join reach using (cutoff_index, package)
    where not risks.is_orphaned and coverage.has_current_uploads
),

surplus as (
    {{ surplus_packages('risks') }}
)

select
    examples.*,
    if(
        examples.is_eligible and surplus.package is null,
        {{ var('risk_training_releases') }},
        0
    ) as training_releases
from examples
left join surplus using (cutoff_index, package)
