{{ config(materialized='view') }}

with

forecast as (
    select * from {{ source('ml', 'bug_forecast') }}
    where {{ run_is_current(source('ml', 'runs'), ref('build')) }}
),

features as (select * from {{ ref('int_bug_lags') }}),

packages as (select * from {{ ref('rpt_packages') }}),

present as (select * from {{ ref('dim_present') }}),

facts as (
    select
        forecast.*,
        packages.bug_signal,
        features.bug_count_lag_1 as last_count,
        features.bug_count_lag_2 as earlier_count,
        features.recent_bug_count as recent_count,
        if(packages.bug_signal = 'fixes', 'fix', 'bug') as one,
        if(packages.bug_signal = 'fixes', 'fixes', 'bugs') as many
    from forecast
    inner join packages using (package)
    inner join features using (package)
    semi join present on features.cutoff_index = present.cutoff_index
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
                    ' in the last ', {{ var('bug_window_months') }}, ' months',
                    case sign(last_count - earlier_count)
                        when 1 then ', up from ' || earlier_count
                        when -1 then ', down from ' || earlier_count
                        when 0 then ', as in those before'
                    end
                )),
                if(
                    recent_count
                    > coalesce(last_count + earlier_count, last_count, 0),
                    concat(
                        recent_count,
                        ' in the last ',
                        {{ var('bug_history_releases') }}
                        * {{ var('bug_window_months') }},
                        ' months'
                    ),
                    null
                )
            )
    end as reason,
    as_of_date,
    bug_signal
from facts
