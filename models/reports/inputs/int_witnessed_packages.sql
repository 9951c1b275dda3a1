with

loads as (select * from {{ ref('stg_raw__loads') }}),

listers as (
    select
        load_id,
        loads.source,
        loads.covers_all,
        count(mentions.listed_date) > 0 as has_listing,
        count(mentions.installed_date) > 0 as is_system
    from loads
    inner join {{ ref('int_load_packages') }} as mentions using (load_id)
    group by load_id, loads.source, loads.covers_all
),

-- A system sees only some of a person's work. So does a folder that has no
-- listing, or that stands beside a distribution.
witnesses as (
    select load_id from listers
    qualify covers_all or has_listing and not bool_or(
            source != 'tables' and (has_listing or is_system)
        ) over ()
)

select distinct package from {{ ref('int_scopes') }}
semi join witnesses using (load_id)
where subject != 'bugs'
