{{ config(materialized='view') }}

with

present as (select * from {{ ref('dim_present') }}),

history as not materialized (
    select * from {{ ref('stg_history__forecasts') }}
),

latest as (select * from history semi join present using (as_of_date)),

days as (
    select distinct history.as_of_date as since_date
    from history
    inner join present on history.as_of_date < present.as_of_date
    where exists (from latest)
),

packages as (select * from {{ ref('rpt_packages') }}),

orphanings as (
    select * from {{ ref('fct_help_requests') }}
    where kind = 'orphaned'
),

events as (
    select
        package,
        created_at as happened_at,
        true as is_bug
    from {{ ref('fct_bugs') }}
    union all
    select
        package,
        uploaded_at,
        false as is_bug
    from {{ ref('fct_uploads') }}
    where is_development or exclusion_reason = 'stable_update'
),

event_counts as (
    select
        days.since_date,
        events.package,
        count_if(events.is_bug) as bug_count,
        count_if(not events.is_bug) as upload_count
    from events
    inner join days on events.happened_at >= days.since_date
    inner join present on events.happened_at < present.as_of_date
    group by days.since_date, events.package
),

-- A package that is no longer loaded at all is in the history alone.
names as (
    select
        as_of_date as since_date,
        package
    from history
    semi join days on history.as_of_date = days.since_date
    union
    select
        days.since_date,
        latest.package
    from days
    cross join latest
),

facts as (
    select
        names.*,
        latest.rank,
        earlier.rank as previous_rank,
        latest.expected_bugs,
        earlier.expected_bugs as previous_expected_bugs,
        latest.transitive_dependent_count as reach,
        earlier.transitive_dependent_count as previous_reach,
        round(100 * latest.neglect_probability)::integer as neglect,
        round(100 * earlier.neglect_probability)::integer as previous_neglect,
        case
            -- A forecast with --as-of cannot see the requests that are open.
            when latest.is_orphaned and not earlier.is_orphaned
                then if(
                        orphanings.opened_at < names.since_date,
                        'an earlier orphaning now counts',
                        'orphaned since'
                    )
            when earlier.is_orphaned and not latest.is_orphaned
                then 'adopted since'
        end as maintainer_change,
        earlier.package is null as is_new,
        latest.no_upload_probability is null as risk_is_bugs,
        packages.status,
        if(packages.bug_signal = 'fixes', 'fix', 'bug') as one,
        if(packages.bug_signal = 'fixes', 'fixes', 'bugs') as many,
        event_counts.bug_count,
        if(
            latest.no_upload_probability is null,
            null,
            coalesce(event_counts.upload_count, 0)
        ) as upload_count
    from names
    left join history as earlier
        on names.since_date = earlier.as_of_date
        and names.package = earlier.package
    left join latest on names.package = latest.package
    left join packages on names.package = packages.package
    left join orphanings on names.package = orphanings.package
    left join event_counts
        on names.since_date = event_counts.since_date
        and names.package = event_counts.package
)

select
    since_date,
    present.as_of_date,
    package,
    rank,
    previous_rank,
    case
        when status is null then 'no longer loaded'
        when status != 'present' then 'removed'
        when rank is null then 'its bugs or uploads are no longer known'
        else coalesce(nullif(concat_ws(
                '; ',
                if(is_new, 'new since then', null),
                maintainer_change,
                if(
                    bug_count > 0,
                    {{ counted('bug_count', 'one', 'many') }} || ' since',
                    null
                ),
                case
                    when upload_count = 0 then 'no upload since'
                    when upload_count > 0 then {{ counted(
                            'upload_count', "'upload'", "'uploads'"
                        ) }} || ' since'
                end,
                if(
                    neglect != previous_neglect,
                    format('neglect {}% to {}%', previous_neglect, neglect),
                    null
                ),
                if(
                    risk_is_bugs
                    and round(expected_bugs, 1)
                    != round(previous_expected_bugs, 1),
                    format(
                        'expected {} {:.1f} to {:.1f}',
                        many, previous_expected_bugs, expected_bugs
                    ),
                    null
                ),
                if(
                    reach != previous_reach,
                    format('reach {} to {}', previous_reach, reach),
                    null
                )
            ), ''), 'other packages moved')
    end as reason
from facts
cross join present
