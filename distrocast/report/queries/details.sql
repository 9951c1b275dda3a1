-- What only the pages of packages and people show, as one array per column.
with

-- From the first to the last release of which something is known or forecast.
spans as (
    select package, min(release_index) as first_index, max(release_index) as last_index
    from (
        select package, release_index from shown_history
        where coalesce(bug_count, upload_count, developer_count) is not null
        union all
        select package, release_index
        from shown_packages
        inner join marts.dim_releases on bug_release = dim_releases.release
    )
    group by package
),

histories as (
    select
        package,
        arg_min(release, release_index) as "firstRelease",
        list(bug_count order by release_index) as bugs,
        list(upload_count order by release_index) as uploads,
        list(developer_count order by release_index) as developers
    from spans
    inner join marts.dim_releases on release_index between first_index and last_index
    left join shown_history using (release_index, package)
    group by package
),

-- A version is carried forward, so name the release that in fact listed it.
listings as (
    select package, arg_max(listed.release, listed.release_index) as listed_release
    from shown_packages
    inner join marts.dim_releases as described using (release)
    inner join shown_history using (package)
    inner join marts.dim_releases as listed on shown_history.release_index = listed.release_index
    where is_listed and listed.release_index <= described.release_index
    group by package
),

priorities as (
    select
        id,
        package,
        row_number() over (order by expected_bugs desc, transitive_dependent_count desc, id) as place
    from shown_packages
),

-- Each edge from both ends.
neighbours as (
    select
        own.package,
        list(other.id order by other.place) filter (is_dependency) as dependencies,
        list(other.id order by other.place) filter (not is_dependency) as dependents,
        list(other.id order by other.id) filter (is_dependency and via in ('build_depends', 'optional_depends'))
            as build_dependencies
    from (
        select package, depends_on as other, via, true as is_dependency
        from reports.rpt_dependencies
        union all
        select depends_on, package, via, false from reports.rpt_dependencies
    ) as edges
    inner join shown_packages as own using (package)
    inner join priorities as other on edges.other = other.package
    group by own.package
),

people as (
    select
        package,
        list(
            [code(developer), code(role), code(relation), round(100 * probability)]::integer[]
                || coalesce(codes(clauses), [])
            order by rank, developer
        ) as people
    from shown_people
    group by package
),

unnamed_counts as (
    select package, count(*) as unnamed_count from shown_carriers
    where is_current and developer is null
    group by package
),

-- The time line goes back ten years at most, and counts days back from the present.
present as (select as_of_date, as_of_date - 3653 as first_date from marts.dim_present),

upload_days as (
    select package, list_sort(list(distinct as_of_date - uploaded_at::date)) as days
    from past_uploads
    inner join present on uploaded_at >= first_date
    group by package
),

bug_months as (
    select package, list([days, bug_count] order by days) as months
    from (
        select
            package,
            as_of_date - date_trunc('month', created_at)::date as days,
            count(*) as bug_count
        from past_bugs
        inner join present on created_at >= first_date
        group by all
    )
    group by package
),

known_days as (
    select
        package,
        list(span order by span) filter (subject = 'bugs') as bug_spans,
        list(span order by span) filter (subject = 'uploads') as upload_spans
    from (
        select
            package,
            subject,
            [
                as_of_date - greatest(since_date, first_date),
                as_of_date - least(until_date, as_of_date)
            ] as span
        from known_spans
        inner join present on since_date < as_of_date and until_date > first_date
    )
    group by package
),

events as (
    select
        package,
        list(event order by place) filter (is_upload) as uploads,
        list(event order by place) filter (not is_upload) as bugs
    from (
        select *, json_array("day", label, code(developer), code(link_start), link_end) as event
        from shown_events
    )
    group by package
),

rows as (
    select
        id,
        version,
        listed_release as release,
        code(last_uploader) as "lastUploader",
        link(recipe_url) as recipe,
        histories.* exclude (package),
        coalesce(dependencies, []) as dependencies,
        coalesce(dependents, []) as dependents,
        coalesce(build_dependencies, []) as "buildDependencies",
        coalesce(people.people, []) as people,
        coalesce(unnamed_count, 0) as unnamed,
        coalesce(upload_days.days, []) as "uploadDays",
        coalesce(bug_months.months, []) as "bugMonths",
        coalesce(upload_spans, []) as "uploadSpans",
        coalesce(bug_spans, []) as "bugSpans",
        coalesce(events.uploads, []) as "latestUploads",
        coalesce(events.bugs, []) as "latestBugs"
    from shown_packages
    left join histories using (package)
    left join listings using (package)
    left join neighbours using (package)
    left join people using (package)
    left join unnamed_counts using (package)
    left join upload_days using (package)
    left join bug_months using (package)
    left join known_days using (package)
    left join events using (package)
),

arrays as (select coalesce(list(columns(* exclude (id)) order by id), []) as "\0" from rows)

select to_json({
    packages: arrays,
    "leastPercent": (select round(100 * least_chance) from distrocast.training.build),
    releases: (select list(release order by release_index) from marts.dim_releases),
    bugRelease: (select max(bug_release) from shown_packages)
}) as payload
from arrays
