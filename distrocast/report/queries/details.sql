-- What only the package view shows, as one array per column.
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
        list(other.id order by other.place) filter (not is_dependency) as dependents
    from (
        select package, depends_on as other, true as is_dependency from reports.rpt_dependencies
        union all
        select depends_on, package, false from reports.rpt_dependencies
    ) as edges
    inner join shown_packages as own using (package)
    inner join priorities as other on edges.other = other.package
    group by own.package
),

people as (
    select
        package,
        list(
            [code(developer), code(role), role_count, round(100 * probability), package_count]
                ::integer[] || coalesce(codes(clauses), [])
            order by rank, developer
        ) as people
    from shown_people
    group by package
),

rows as (
    select
        id,
        version,
        code(status) as status,
        listed_release as release,
        code(last_uploader) as "lastUploader",
        histories.* exclude (package),
        coalesce(dependencies, []) as dependencies,
        coalesce(dependents, []) as dependents,
        coalesce(people.people, []) as people
    from shown_packages
    left join histories using (package)
    left join listings using (package)
    left join neighbours using (package)
    left join people using (package)
),

arrays as (select coalesce(list(columns(* exclude (id)) order by id), []) as "\0" from rows)

select to_json({
    packages: arrays,
    releases: (select list(release order by release_index) from marts.dim_releases),
    bugRelease: (select max(bug_release) from shown_packages)
}) as payload
from arrays
