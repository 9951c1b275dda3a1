with recursive

records as (
    select
        *,
        -- An advisory announces the fixes of other records' vulnerabilities.
        own_id not like 'CVE-%' and (
            upstream_ids != []
            or own_id ~ '^(D[SL]A|DTSA|[UL]SN|(RH|RL|AL|MGA)SA|.*SUSE-.U)-'
        ) as is_advisory,
        -- Older advisories name their CVEs as aliases, or as related.
        list_distinct(list_filter(
            if(upstream_ids = [], alias_ids || related_ids, upstream_ids),
            lambda id: id like 'CVE-%'
        )) as fixed_cve_ids,
        -- DSA-1234-2 revises DSA-1234-1.
        regexp_replace(own_id, '^((D\w+|USN)-\d+)-\d+$', '\1') as series_id
    from {{ ref('stg_osv__records') }}
),

aliases as (
    select
        own_id as id,
        unnest(alias_ids) as other_id
    from records
    where not (is_advisory or is_withdrawn)
),

links as (
    select * from aliases
    union
    select
        other_id,
        id
    from aliases
),

-- An alias of an alias names the same vulnerability.
synonyms as (
    select * from links
    union
    select
        synonyms.id,
        links.other_id
    from synonyms
    inner join links on synonyms.other_id = links.id
),

names as (
    select
        id,
        arg_min(other_id, (other_id not like 'CVE-%', other_id)) as bug_id
    from synonyms
    group by id
),

series as (
    select
        series_id,
        list_distinct(flatten(list(fixed_cve_ids))) as series_cve_ids
    from records
    where is_advisory and fixed_cve_ids != [] and series_id != own_id
    group by series_id
),

subjects as (
    select
        *,
        unnest(case
            when not is_advisory then [own_id]
            when fixed_cve_ids != [] then fixed_cve_ids
            when upstream_ids != [] then upstream_ids
            else coalesce(series_cve_ids, [series_id])
        end) as id
    from records
    left join series using (series_id)
),

named as (
    select
        subjects.*,
        coalesce(names.bug_id, subjects.id) as bug_id,
        count(*) over (
            partition by
                subjects.load_id, subjects.file_name, subjects.line_number
        ) as subject_count
    from subjects
    left join names using (id)
),

own_records as (
    select
        bug_id,
        bool_and(is_withdrawn) as is_withdrawn
    from named
    where not is_advisory
    group by bug_id
)

select
    named.load_id,
    named.file_name,
    named.line_number,
    named.id,
    named.bug_id,
    named.record_id,
    named.is_advisory,
    named.published_at,
    named.severity,
    named.packages
from named
left join own_records using (bug_id)
where
    not named.is_withdrawn
    and own_records.is_withdrawn is not true
    and named.published_at is not null
    -- Such an advisory does not say which of its packages has which flaw.
    and not (
        own_records.bug_id is not null
        and named.subject_count > 1
        and len(named.packages) > 1
    )
