-- What both payloads read. A package's id is its place in every array of the page.
create temp table shown_packages as
select
    row_number() over (order by package) - 1 as id,
    packages.*,
    attention.rank as attention_rank,
    attention.score,
    attention.expected_bugs as attention_bugs,
    attention.no_upload_probability,
    attention.helpers,
    bugs.rank as bug_rank,
    bugs.release as bug_release,
    bugs.expected_bugs,
    bugs.low,
    bugs.high,
    bugs.previous_bug_count,
    bugs.rise,
    string_split(bugs.reason, '; ') as clauses
from reports.rpt_packages as packages
semi join wanted_packages using (package)
left join reports.rpt_attention as attention using (package)
left join reports.rpt_bug_forecast as bugs using (package);

create temp table shown_people as
select
    *,
    string_split(reason, '; ') as clauses,
    count(*) over (partition by package, role) as role_count
from reports.rpt_developer_forecast
qualify row_number() over (partition by package, role order by rank, developer) <= 5;

create temp table shown_history as
with

upload_counts as (
    select release, package, count(*) as upload_count from marts.fct_uploads group by all
),

-- Bugs from just before a package joined are in its reason, so they are in its history.
early_bugs as (
    select release_index - 1 as release_index, package, bug_count_lag_1 as early_count
    from features.bug_features
    inner join marts.dim_releases using (release)
    where bug_count_lag_1 > 0
)

select
    release_index,
    package,
    is_listed,
    coalesce(bug_count, early_count) as bug_count,
    developer_count,
    -- Sets of developers say nothing of uploads.
    coalesce(upload_count, if(developer_count is not null and exists (from upload_counts), 0, null))
        as upload_count
from marts.fct_package_releases
inner join marts.dim_releases using (release)
left join upload_counts using (release, package)
full join early_bugs using (release_index, package);

-- Text that repeats is written once, and referred to by its place in this list.
create type memory.main.phrase as enum (
    select distinct phrase from (
        select unnest(list_concat([component, section, maintainer, last_uploader, status], helpers, clauses))
            as phrase
        from shown_packages
        union all
        select unnest(list_concat([developer, role], clauses)) from shown_people
        union all
        -- An enum cannot be empty.
        select ''
    )
    where phrase is not null
    order by phrase
);

create temp macro code(text) as enum_code(text::memory.main.phrase);

create temp macro codes(texts) as list_transform(texts, lambda text: code(text));
