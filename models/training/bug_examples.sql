with

features as (select * from {{ ref('paper_bug_features') }}),

outcomes as (select * from {{ ref('bug_trend_examples') }})

select
    features.*,
    outcomes.cutoff_index,
    outcomes.bug_count,
    outcomes.is_eligible,
    if(outcomes.is_eligible, {{ var('forest_training_releases') }}, 0)
        as training_releases
from features
inner join outcomes using (release, package)
