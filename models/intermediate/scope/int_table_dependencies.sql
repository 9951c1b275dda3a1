{{ config(materialized='view') }}

with

table_rows as (
    select
        *,
        'depends' as via
    from {{ ref('stg_raw__dependencies') }}
    union all by name
    select * exclude (unresolved_name) from {{ ref('int_git_dependencies') }}
    where depends_on is not null
),

names as (select * from {{ ref('int_package_names') }}),

listings as (select * from {{ ref('int_listings') }})

select
    table_rows.* replace (
        coalesce(names.package, table_rows.package) as package,
        coalesce(targets.package, table_rows.depends_on) as depends_on
    ),
    listings.listing_id,
    listings.listed_date,
    listings.is_only_state
from table_rows
inner join listings
    on table_rows.load_id = listings.load_id
    and table_rows.release = listings.listing
left join names on table_rows.package = names.spelling
left join names as targets on table_rows.depends_on = targets.spelling
