with

examples as (select * from {{ ref('bug_examples') }}),

trends as (select * from {{ ref('default_bug_trend_features') }}),

surplus as (
    {{ surplus_packages(ref('default_bug_trend_features')) }}
)

select
    examples.* exclude (training_releases),
    trends.* exclude (release, package, as_of_date),
    case
        when examples.bug_count is null or surplus.package is not null then 0
        -- With no observed window before it, it would pass for a quiet package.
        when examples.smoothed_bug_count is null then 0
        else {{ var('bug_training_releases') }}
    end as training_releases
from examples
inner join trends using (release, package)
left join surplus using (release, package)
