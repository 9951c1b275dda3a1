with

cutoffs as (select * from {{ ref('int_cutoffs') }}),

coverage as (select * from {{ ref('int_cutoff_coverage') }}),

bugs as (
    select * from {{ ref('int_bug_records') }}
    where exclusion_reason is null
),

counts as (
    select
        cutoffs.cutoff_index,
        bugs.package,
        count(*) as bug_count
    from bugs
    inner join cutoffs
        on bugs.created_at >= cutoffs.as_of_date
        and bugs.created_at < cutoffs.bug_window_end_date
    group by cutoffs.cutoff_index, bugs.package
)

select
    cutoff_index,
    package,
    if(coverage.is_bug_window_observed, coalesce(counts.bug_count, 0), null)
        as bug_count
from coverage
left join counts using (cutoff_index, package)
