{{ config(materialized='view') }}

with

forecast as (
    select * from {{ source('ml', 'bug_forecast') }}
    where {{ run_is_current(source('ml', 'runs'), ref('build')) }}
),

features as (select * from {{ ref('paper_bug_features') }}),

releases as (select * from {{ ref('dim_releases') }}),

facts as (
    select
        forecast.*,
        features.bug_count_lag_1 as last_count,
        features.bug_count_lag_2 as earlier_count,
        features.recent_bug_count as recent_count,
        if(releases.bug_signal = 'fixes', 'fix', 'bug') as one,
        if(releases.bug_signal = 'fixes', 'fixes', 'bugs') as many
    from forecast
    inner join features using (release, package)
    inner join releases using (release)
)

select
    rank,
    package,
    release,
    expected_bugs,
    low,
    high,
    last_count as previous_bug_count,
    last_count - earlier_count as rise,
    case
        when recent_count is null
            then 'its history is unknown; judged by packages like it'
        when recent_count = 0
            then 'no recent ' || many || '; judged by packages like it'
        else concat_ws(
                '; ',
                if(last_count is null, null, concat(
                    {{ counted('last_count', 'one', 'many') }},
                    ' last release',
                    case sign(last_count - earlier_count)
                        when 1 then ', up from ' || earlier_count
                        when -1 then ', down from ' || earlier_count
                        when 0 then ', as in the one before'
                    end
                )),
                if(
                    recent_count
                    > coalesce(last_count + earlier_count, last_count, 0),
                    concat(
                        recent_count,
                        ' in the last ',
                        {{ var('bug_history_releases') }},
                        ' releases'
                    ),
                    null
                )
            )
    end as reason
from facts
