with

listed as (select * from {{ ref('int_listed_packages') }}),

uploads as (select * from {{ ref('int_uploads') }}),

reports as (select * from {{ ref('int_reports') }}),

developers as (select * from {{ ref('int_table_developers') }}),

dependencies as (select * from {{ ref('int_table_dependencies') }}),

mentions as (
    select
        load_id,
        package,
        listed_date as known_date,
        if(is_full_listing, 'listing', 'installed') as mention
    from listed
    union all
    select
        load_id,
        package,
        uploaded_at::date + 1 as known_date,
        'work' as mention
    from uploads
    where exclusion_reason is null
    union all
    select
        load_id,
        package,
        listed_date as known_date,
        'work' as mention
    from developers
    union all
    select
        load_id,
        package,
        created_at::date + 1 as known_date,
        'bug' as mention
    from reports
    where exclusion_reason is null
    union all
    select
        load_id,
        unnest([package, depends_on]) as package,
        listed_date as known_date,
        'edge' as mention
    from dependencies
)

select
    load_id,
    package,
    min(known_date) as known_date,
    min(known_date) filter (where mention != 'listing') as named_date,
    min(known_date) filter (where mention = 'listing') as listed_date,
    min(known_date) filter (where mention = 'work') as worked_date,
    max(known_date) filter (where mention = 'installed') as installed_date,
    min(known_date - 1) filter (where mention = 'bug') as first_bug_date,
    bool_or(mention in ('work', 'bug')) as has_records,
    bool_and(mention = 'bug') as has_only_bugs
from mentions
group by load_id, package
