with

coverage as (select * from {{ ref('stg_raw__coverage') }}),

loads as (select * from {{ ref('stg_raw__loads') }}),

releases as (select * from {{ ref('stg_raw__releases') }}),

-- A changelog's first entry is its newest. A lower one may be mistyped.
uploads as (
    select * from {{ ref('int_upload_records') }}
    where not (is_from_vendor or is_stable_update)
    qualify not is_changelog_entry or line_number
        = min(line_number) over (partition by load_id, file_name, package)
),

events as (
    select
        load_id,
        'uploads' as subject,
        uploaded_at as happened_at
    from uploads
    union all
    select
        load_id,
        'bugs' as subject,
        created_at as happened_at
    from {{ ref('stg_raw__bugs') }}
),

days as (
    select
        events.load_id,
        events.subject,
        events.happened_at::date as day,
        count(*) as row_count
    from events
    inner join loads using (load_id)
    where events.happened_at <= loads.loaded_at
    group by all
),

-- A few days at either end are stray if the gap that parts them from the rest
-- is over a month, and ten times the usual gap among the 30 nearest days.
{% for side, order in [('first', 'asc'), ('last', 'desc')] %}
    {{ side }}_gaps as (
        select
            *,
            row_number() over inwards - 1 as outer_count,
            count(*) over (partition by load_id, subject) as day_count,
            sum(row_count) over inwards - row_count as outer_row_count,
            sum(row_count) over (partition by load_id, subject) as total_count,
            abs(day - lag(day) over inwards) as gap,
            abs(last_value(day) over nearest - day)
            / nullif(count(*) over nearest - 1, 0) as usual_gap
        from days
        window
            inwards as (partition by load_id, subject order by day {{ order }}),
            nearest as (inwards rows between current row and 30 following)
    ),

    {{ side }}_days as (
        select
            load_id,
            subject,
            max(day_count) as day_count,
            arg_max(usual_gap, outer_count) as usual_gap,
            arg_max(day, outer_count) as {{ side }}_date
        from {{ side }}_gaps
        where
            outer_count = 0
            or gap > greatest(30, 10 * usual_gap)
            and outer_count
            <= least(day_count // 8, greatest(5, day_count // 50))
            {% if side == 'last' %}
                -- The end dates every answer, so a year's gap needs less proof.
                or gap > greatest(365, 10 * usual_gap)
                and day_count - outer_count > 3
                and outer_row_count <= greatest(1, total_count // 50)
            {% endif %}
        group by load_id, subject
    ),
{% endfor %}

-- The first cycle is as long as the second, and no shorter than a window.
first_cycles as (
    select
        load_id,
        min(release_date) as first_release_date,
        least(
            first_release_date - {{ bug_window() }},
            first_release_date
            - (min(release_date, 2)[2] - first_release_date)::integer
        )::date as start_date
    from releases
    group by load_id
),

-- Rows that start soon after a release, for how often they come, cover the time
-- since that release. Otherwise the table was cut where they start.
bounds as (
    select
        first_days.*,
        last_days.last_date,
        first_cycles.start_date as calendar_start_date,
        case
            when releases.release is null
                then least(first_days.first_date, first_cycles.start_date)
            when
                first_days.day_count > 30
                and first_days.first_date - releases.release_date
                > 30 * first_days.usual_gap
                then first_days.first_date
            else releases.release_date
        end as start_date
    from first_days
    inner join last_days using (load_id, subject)
    left join first_cycles using (load_id)
    asof left join releases
        on first_days.load_id = releases.load_id
        and first_days.first_date >= releases.release_date
),

spans as (
    select
        coverage.load_id,
        coverage.subject,
        if(
            coverage.infers_start,
            bounds.start_date,
            coverage.complete_from_date
        ) as complete_from_date,
        coalesce(coverage.complete_until_date, bounds.last_date + 1)
            as complete_until_date,
        bounds.first_date,
        -- A long history thins out towards its start. So before the calendar,
        -- only a row that is ten years too early counts as stray.
        case
            when not coverage.infers_start then null
            when bounds.first_date < bounds.calendar_start_date
                then (bounds.first_date - to_years(10))::date
            else bounds.first_date
        end as stray_before_date,
        if(coverage.complete_until_date is null, bounds.last_date + 1, null)
            as stray_from_date
    from coverage
    left join bounds using (load_id, subject)
)

select * from spans
where complete_from_date < complete_until_date
