with

examples as (select * from {{ ref('bug_examples') }}),

trends as (select * from {{ ref('default_bug_trend_features') }})

select
    examples.*,
    trends.* exclude (release, package, as_of_date),
    examples.bug_count is not null as is_labelled
from examples
inner join trends using (release, package)
