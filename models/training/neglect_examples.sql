with

risks as not materialized (select * from {{ ref('default_risk_features') }}),

trends as (select * from {{ ref('default_bug_trend_features') }}),

cutoffs as (select * from {{ ref('int_feature_cutoffs') }}),

coverage as (select * from {{ ref('int_cutoff_coverage') }}),

outcomes as (select * from {{ ref('int_neglect_outcomes') }}),

reach as (select * from {{ ref('int_reach') }}),

examples as not materialized (
    select
        risks.* replace (cutoffs.cutoff as release),
        trends.* exclude (cutoff_index, release, package, as_of_date),
        outcomes.* exclude (cutoff_index, package),
        outcomes.is_neglected is not null as is_eligible,
        cutoffs.is_present as is_forecast,
        {{ importance('reach.transitive_dependent_count') }} as importance
    from risks
    inner join trends using (cutoff_index, package)
    inner join cutoffs using (cutoff_index)
    inner join coverage using (cutoff_index, package)
    left join outcomes using (cutoff_index, package)
    left join reach using (cutoff_index, package)
    where
        coverage.bug_signal = 'reports'
        and coverage.has_current_bugs
        and coverage.has_current_uploads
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
