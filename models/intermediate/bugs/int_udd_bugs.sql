with

-- A bug that was archived during the copy is in both of UDD's tables.
bugs as (
    select * from {{ ref('stg_udd__bugs') }}
    where bug_id is not null
    qualify row_number() over (
            partition by bug_id order by file_name, line_number
        ) = 1
),

pseudo_packages as (select * from {{ ref('pseudo_packages') }}),

listed as (
    select
        binaries.binary_name,
        snapshots.snapshot_date,
        min(binaries.package) as package
    from {{ ref('int_binaries') }} as binaries
    inner join {{ ref('stg_raw__snapshots') }} as snapshots
        using (load_id, snapshot)
    where snapshots.snapshot_date <= {{ as_of() }} and exists (from bugs)
    group by all
),

-- A binary's first source stands for the time before its first index too.
builders as (
    select
        binary_name,
        package,
        if(
            snapshot_date = min(snapshot_date) over (partition by binary_name),
            date '0001-01-01',
            snapshot_date
        )::timestamp as since_at
    from listed
),

filings as (
    select
        bug_id,
        created_at,
        sources,
        unnest(if(filed_against = [], [null], filed_against)) as filed_name
    from bugs
),

-- UDD knows only today's binaries, so the indices have the first word.
resolved as (
    select
        filings.bug_id,
        unnest(case
            when filings.filed_name like 'src:%'
                then [substr(filings.filed_name, 5)]
            when builders.package is not null then [builders.package]
            when
                filings.sources = []
                or list_contains(filings.sources, filings.filed_name)
                then [filings.filed_name]
            else filings.sources
        end) as package
    from filings
    asof left join builders
        on filings.filed_name = builders.binary_name
        and filings.created_at >= builders.since_at
),

-- Among several sources, UDD may name a binary that it no longer knows.
targets as (
    select distinct
        resolved.bug_id,
        resolved.package
    from resolved
    where
        resolved.package is null
        or resolved.package in (select listed.package from listed)
        or resolved.package not in (select listed.binary_name from listed)
),

pseudo_names as (
    select names.package
    from (select distinct package from targets) as names
    anti join listed using (package)
    semi join pseudo_packages
        on regexp_full_match(names.package, pseudo_packages.pattern)
),

pairs as (
    select
        least(bug_id, other_bug_id) as first_id,
        greatest(bug_id, other_bug_id) as later_id
    from {{ ref('stg_udd__merges') }}
),

-- Of merged reports, the first counts.
later_reports as (
    select distinct pairs.later_id as bug_id
    from pairs
    inner join bugs on pairs.first_id = bugs.bug_id
    where pairs.first_id != pairs.later_id and year(bugs.created_at) > 1970
)

select
    bugs.* exclude (bug_id, filed_against, sources),
    bugs.bug_id::varchar as bug_id,
    targets.package,
    'https://bugs.debian.org/' || bugs.bug_id as url,
    case
        when year(bugs.created_at) <= 1970 then 'no_readable_date'
        when pseudo_names.package is not null then 'pseudo_package'
        when later_reports.bug_id is not null then 'merged'
    end as exclusion_reason
from bugs
left join targets on bugs.bug_id = targets.bug_id
left join pseudo_names on targets.package = pseudo_names.package
left join later_reports on bugs.bug_id = later_reports.bug_id
