with

spans as (
    select
        *,
        max(complete_until_date) over (partition by load_id, subject)
            as load_until_date
    from {{ ref('int_load_spans') }}
),

load_scopes as (select * from {{ ref('int_load_scopes') }}),

starts as (select * from {{ ref('int_changelog_starts') }}),

shipped_histories as (select * from {{ ref('int_shipped_histories') }}),

upload_tables as (
    select
        load_id,
        count(closed_bug_count) > 0 as names_fixes
    from {{ ref('int_upload_records') }}
    where not is_changelog_entry
    group by load_id
),

trackers as (
    select load_id from {{ ref('int_trackers') }}
    where is_counted
),

set_ends as (
    select
        load_id,
        max(listed_date) as end_date
    from {{ ref('int_table_developers') }}
    group by load_id
),

-- A changelog speaks for its own package, from its oldest entry if trimmed.
histories as (
    select
        load_id,
        package,
        min(start_date) as start_date,
        true as names_fixes
    from starts
    where not is_of_shipped_version
    group by load_id, package
    union all by name
    select
        *,
        true as names_fixes
    from shipped_histories
    union all by name
    select * from load_scopes
    inner join upload_tables using (load_id)
),

reported as (select * from load_scopes semi join trackers using (load_id)),

claims as (
    select
        *,
        'uploads' as subject,
        'uploads' as span_subject
    from histories
    union all by name
    select
        *,
        'bugs' as subject,
        'bugs' as span_subject,
        'reports' as bug_signal
    from reported
    union all by name
    -- Fixes stand in for the bugs of a package that no tracker speaks for.
    select
        *,
        'bugs' as subject,
        'uploads' as span_subject,
        'fixes' as bug_signal
    from histories
    anti join reported using (package)
    where names_fixes and {{ counts_signal("'fixes'") }}
)

select
    claims.load_id,
    claims.subject,
    claims.package,
    claims.bug_signal,
    greatest(claims.start_date, spans.complete_from_date) as since_date,
    least(claims.end_date, spans.complete_until_date, {{ as_of() }})
        as until_date,
    least(spans.load_until_date, {{ as_of() }}) as load_until_date,
    coalesce(claims.known_date, date '-infinity') as known_date
from claims
inner join spans
    on claims.load_id = spans.load_id and claims.span_subject = spans.subject
union all by name
-- Sets of developers have no days, and end with their last release.
select
    load_scopes.*,
    'developers' as subject,
    date '-infinity' as since_date,
    set_ends.end_date as until_date,
    set_ends.end_date as load_until_date
from load_scopes
inner join set_ends using (load_id)
