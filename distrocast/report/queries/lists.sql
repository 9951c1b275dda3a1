-- One array per column, with a place for each package.
with

trend_releases as (
    select release_index from marts.dim_releases
    where
        release_index < (
            select release_index from marts.dim_releases
            where release in (select bug_release from shown_packages)
        )
    order by release_index desc
    limit 10
),

trends as (
    select package, list(bug_count order by release_index) as trend
    from shown_packages
    cross join trend_releases
    left join shown_history using (release_index, package)
    where bug_rank is not null
    group by package
),

rows as (
    select
        id,
        package as name,
        code(maintainer) as maintainer,
        code(section) as section,
        code(component) as component,
        attention_rank as "attentionRank",
        round(score, 2) as score,
        round(attention_bugs, 2) as "attentionBugs",
        dependent_count as dependents,
        transitive_dependent_count as reach,
        round(no_upload_probability, 3) as "noUpload",
        last_uploaded_at::date as "lastUpload",
        carrier_count as carriers,
        codes(helpers) as helpers,
        bug_rank as "bugRank",
        round(expected_bugs, 2) as expected,
        low,
        high,
        previous_bug_count as previous,
        rise,
        codes(clauses) as reason,
        trend
    from shown_packages
    left join trends using (package)
),

arrays as (select coalesce(list(columns(* exclude (id)) order by id), []) as "\0" from rows)

select to_json({packages: arrays, phrases: enum_range(null::memory.main.phrase)}) as payload
from arrays
