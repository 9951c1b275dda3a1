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

carriers as (
    select
        package,
        list(code(developer) order by developer) filter (is_current) as current,
        max(code(developer)) filter (is_alone) as alone
    from shown_carriers
    where developer is not null
    group by package
),

rows as (
    select
        id,
        package as name,
        code(status) as status,
        code(maintainer) as maintainer,
        code(section) as section,
        code(component) as component,
        code(bug_signal) as signal,
        attention_rank as "attentionRank",
        printf('%.3g', score)::double as score,
        printf('%.4g', risk)::double as risk,
        cut(neglect_probability) as neglect,
        cut(orphan_probability) as orphan,
        is_orphaned::integer as "isOrphaned",
        codes(evidence) as evidence,
        dependent_count as dependents,
        transitive_dependent_count as reach,
        install_count as installs,
        cut(no_upload_probability) as "noUpload",
        last_uploaded_at::date as "lastUpload",
        carrier_count as carriers,
        current,
        alone,
        list_transform(helpers, lambda helper, place: [
            code(helper), code(helper_relations[place]), round(100 * helper_probabilities[place])
        ]::integer[]) as helpers,
        bug_rank as "bugRank",
        cut(expected_bugs) as expected,
        low,
        high,
        previous_bug_count as previous,
        rise,
        codes(clauses) as reason,
        trend
    from shown_packages
    left join trends using (package)
    left join carriers using (package)
),

arrays as (select coalesce(list(columns(* exclude (id)) order by id), []) as "\0" from rows),

binaries as (
    select list(json_array(binary_name, id) order by binary_name) as pairs
    from binary_sources
    inner join shown_packages using (package)
),

people as (
    select list(json_array(code(developer), last_seen_date, package_count) order by developer)
    from reports.rpt_developers
    where not is_opted_out and try_cast(developer as memory.main.phrase) is not null
),

assignments as (
    select list({
        id: id,
        person: code(developer),
        relation: relation,
        chance: cut(probability),
        load: plan.package_count,
        reason: plan.reason
    } order by plan.rank)
    from plan
    inner join shown_packages using (package)
)

select to_json({
    packages: arrays,
    phrases: enum_range(null::memory.main.phrase),
    binaries: coalesce((from binaries), []),
    people: coalesce((from people), []),
    plan: coalesce((from assignments), [])
}) as payload
from arrays
