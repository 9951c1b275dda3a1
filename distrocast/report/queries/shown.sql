-- What both payloads read. A package's id is its place in every array of the page.

-- Web addresses only, and none that holds a user name, a password or an email address.
create temp macro link(url) as
if(
    regexp_full_match(url, '(?i)https?://[^\s@]+')
    and not regexp_matches(url, '%40[\w.-]+\.[a-zA-Z]'),
    url,
    null
);

-- Cut, not rounded, so that the page's own rounding gives the command line's figure.
create temp macro cut(number) as floor(number * 10000) / 10000;

create temp table shown_packages as
select
    row_number() over (order by package) - 1 as id,
    packages.*,
    attention.rank is not null as is_in_attention,
    if(attention.score is null, null, attention.rank) as attention_rank,
    attention.score,
    attention.risk,
    attention.risk_basis,
    attention.neglect_probability,
    attention.orphan_probability,
    attention.is_orphaned,
    attention.install_count,
    attention.no_upload_probability,
    attention.helpers,
    attention.helper_relations,
    attention.helper_probabilities,
    string_split(attention.reason, '; ') as evidence,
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
select *, string_split(reason, '; ') as clauses
from reports.rpt_developer_forecast
semi join wanted_packages using (package);

create temp table unnamed as select developer from marts.dim_developers where is_opted_out;

create temp table shown_carriers as
select package, if(developer in (from unnamed), null, developer) as developer, is_current, is_alone
from reports.rpt_package_carriers
semi join wanted_packages using (package);

create temp view past_uploads as
from marts.fct_uploads
semi join wanted_packages using (package)
where is_development and uploaded_at < (select as_of_date from marts.dim_present);

create temp view past_bugs as
from marts.fct_bugs
semi join wanted_packages using (package)
where
    exclusion_reason is distinct from 'stray_date'
    and created_at < (select as_of_date from marts.dim_present);

-- The latest uploads and bugs. Links differ only in their ends, so the starts are phrases.
create temp table shown_events as
select
    * exclude (url),
    regexp_replace(link(url), '[\w-]*$', '') as link_start,
    regexp_extract(link(url), '[\w-]*$') as link_end
from (
    select
        package,
        true as is_upload,
        uploaded_at::date as "day",
        version as label,
        if(developer in (from unnamed), null, developer) as developer,
        if(developer in (from unnamed), null, commit_url) as url,
        row_number() over (partition by package order by uploaded_at desc, upload_id) as place
    from past_uploads
    qualify place <= 3
    union all by name
    select
        package,
        false as is_upload,
        created_at::date as "day",
        bug_id as label,
        url,
        row_number() over (partition by package order by created_at desc, bug_id) as place
    from past_bugs
    qualify place <= 5
);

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
full join early_bugs using (release_index, package)
where package in (from wanted_packages);

-- Text that repeats is written once, and referred to by its place in this list.
create type memory.main.phrase as enum (
    select distinct phrase from (
        select unnest(list_concat(
            [component, section, maintainer, last_uploader, status, bug_signal],
            helpers, helper_relations, evidence, clauses
        )) as phrase
        from shown_packages
        union all
        select unnest(list_concat([developer, role, relation], clauses)) from shown_people
        union all
        select developer from shown_carriers
        union all
        select unnest([developer, link_start]) from shown_events
        union all
        -- An enum cannot be empty.
        select ''
    )
    where phrase is not null
    order by phrase
);

create temp macro code(text) as enum_code(text::memory.main.phrase);

create temp macro codes(texts) as list_transform(texts, lambda text: code(text));
