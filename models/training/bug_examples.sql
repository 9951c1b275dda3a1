with

features as (select * from {{ ref('paper_bug_features') }}),

releases as (select * from {{ ref('dim_releases') }}),

package_bugs as (select * from {{ ref('fct_bug_counts') }})

select
    features.*,
    releases.release_index,
    package_bugs.bug_count,
    package_bugs.bug_count is not null
    and (features.recent_bug_count > 0) is true as is_eligible,
    releases.release_index = releases.bug_forecast_index as is_forecast,
    if(is_eligible, {{ var('forest_training_releases') }}, 0)
        as training_releases
from features
inner join releases using (release)
inner join package_bugs using (release_index, package)
