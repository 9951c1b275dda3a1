with

windows as (select * from {{ ref('int_release_windows') }}),

loads as (select * from {{ ref('stg_raw__loads') }}),

coverage as (select * from {{ ref('stg_raw__coverage') }}),

reports as (select * from {{ ref('stg_raw__bugs') }}),

developers as (select * from {{ ref('stg_raw__developers') }}),

histories as (select * from {{ ref('int_upload_histories') }}),

upload_spans as (
    select distinct
        complete_from_date,
        complete_until_date,
        names_fixes
    from histories
),

signal as (
    select
        case
            when exists (from reports) then 'reports'
            when (select bool_or(upload_spans.names_fixes) from upload_spans)
                then 'fixes'
        end as bug_signal,
        (select coalesce(bool_or(loads.is_simulated), false) from loads)
            as is_simulated
),

bug_spans as (
    select
        complete_from_date,
        complete_until_date
    from coverage
    where subject = 'bugs'
    union all
    select
        upload_spans.complete_from_date,
        upload_spans.complete_until_date
    from upload_spans
    inner join signal
        on signal.bug_signal = 'fixes' and upload_spans.names_fixes
),

observed as (
    select
        windows.*,
        signal.*,
        not windows.is_projected and exists (
            select 1 from bug_spans
            where
                bug_spans.complete_from_date <= windows.release_date
                and bug_spans.complete_until_date >= windows.bug_window_end_date
        ) as is_bug_window_complete,
        windows.release in (select developers.release from developers)
        or not windows.is_projected and exists (
            select 1 from upload_spans
            where
                upload_spans.complete_from_date <= windows.cycle_start_date
                and upload_spans.complete_until_date >= windows.release_date
        ) as is_cycle_complete
    from windows
    cross join signal
),

with_forecasts as (
    select
        *,
        1 + max(release_index) filter (where is_bug_window_complete) over ()
            as bug_forecast_index,
        1 + max(release_index) filter (where is_cycle_complete) over ()
            as developer_forecast_index
    from observed
)

select
    release,
    release_index,
    release_date,
    is_lts,
    is_projected,
    is_simulated,
    cycle_start_date,
    is_cycle_complete,
    bug_window_end_date,
    is_bug_window_complete,
    bug_signal,
    bug_forecast_index,
    developer_forecast_index
from with_forecasts
where
    not is_projected
    or release_index in (bug_forecast_index, developer_forecast_index)
order by release_index
