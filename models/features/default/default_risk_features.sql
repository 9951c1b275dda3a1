{{ config(materialized='batched_table') }}

with

cutoffs as (
    select * from {{ ref('int_cutoffs') }}
    where {{ in_batch() }} and has_features and not is_projected
),

packages as (select * from {{ ref('int_cutoff_maintainers') }}),

upkeep as (select * from {{ ref('int_upkeep') }}),

holdings as (select * from {{ ref('int_maintainer_holdings') }}),

-- An upload on the cutoff's day or later is not known yet.
waits as (
    select
        cutoffs.cutoff_index,
        bugs.*,
        cutoffs.as_of_date - bugs.bug_date as age,
        (bugs.next_upload_date < cutoffs.as_of_date) is not true as is_waiting,
        bugs.due_date < cutoffs.as_of_date as is_due,
        least(bugs.next_upload_date, cutoffs.as_of_date) - bugs.bug_date
            as wait_days
    from {{ ref('int_bug_waits') }} as bugs
    inner join cutoffs on bugs.bug_date < cutoffs.as_of_date
),

histories as (
    select
        cutoff_index,
        package,
        {% for days in [365, 1095] %}
            {{ decayed_sum('is_due and is_neglected', days, 'age') }}
                as neglect_rate_{{ days }}d,
        {% endfor %}
        {{ decayed_sum('not is_waiting and not is_neglected', 730, 'age') }}
            as answer_rate,
        (
            sum(least(wait_days, 365) * {{ decay(730, 'age') }})
            / sum({{ decay(730, 'age') }})
        )::float as mean_wait_days,
        sum(if(is_waiting, bug_count, 0))::integer as waiting_bug_count,
        max(if(is_waiting, age, 0))::integer as longest_wait_days
    from waits
    group by cutoff_index, package
)

select
    cutoff_index,
    cutoffs.release,
    package,
    cutoffs.as_of_date,
    packages.is_orphaned,
    upkeep.* exclude (cutoff_index, package),
    holdings.* exclude (cutoff_index, maintainer_key),
    histories.* exclude (cutoff_index, package)
from packages
inner join cutoffs using (cutoff_index)
left join upkeep using (cutoff_index, package)
left join holdings using (cutoff_index, maintainer_key)
left join histories using (cutoff_index, package)
