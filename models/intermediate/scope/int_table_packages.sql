{{ config(materialized='view') }}

with

table_rows as (
    select * from {{ ref('stg_raw__packages') }}
    union all by name
    select * exclude (folder_name, recipe_id)
    from {{ ref('int_git_packages') }}
),

names as (select * from {{ ref('int_package_names') }}),

listings as (select * from {{ ref('int_listings') }})

select
    table_rows.* replace (
        coalesce(names.package, table_rows.package) as package
    ),
    listings.listing_id,
    listings.listed_date
from table_rows
inner join listings
    on table_rows.load_id = listings.load_id
    and table_rows.release = listings.listing
left join names on table_rows.package = names.spelling
