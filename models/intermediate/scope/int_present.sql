with

scopes as (select * from {{ ref('int_scopes') }}),

listings as (select * from {{ ref('int_listings') }}),

loads as (select * from {{ ref('stg_raw__loads') }}),

totals as (
    select count(distinct package) as package_count
    from {{ ref('int_load_packages') }}
),

claims as (
    select
        load_id,
        package,
        bug_signal,
        if(bug_signal = 'reports', 'bugs', 'uploads') as subject,
        load_until_date as end_date
    from scopes
),

-- Reports are known until the first of a package's trackers ends. Uploads are
-- known for as long as any source has them.
package_ends as (
    select * from claims
    qualify row_number() over (
            partition by subject, package
            order by
                if(bug_signal = 'reports', end_date, null) asc,
                end_date desc, load_id asc
        ) = 1
),

ends as (
    select
        load_id,
        subject,
        end_date,
        count(*) as package_count
    from package_ends
    group by all
),

weighty_ends as (
    select ends.* from ends
    cross join totals
    qualify ends.package_count >= least(
            {{ var('smallest_scope_share') }} * totals.package_count,
            max(ends.package_count) over ()
        )
),

days as (
    select
        coalesce(
            nullif({{ as_of() }}, date 'infinity'),
            min(end_date),
            (select max(listings.listed_date) from listings),
            (select max(loads.loaded_at)::date from loads)
        ) as as_of_date,
        arg_min(load_id, (end_date, load_id, subject)) as first_load_id,
        arg_min(subject, (end_date, load_id, subject)) as first_subject,
        min(end_date) as first_end_date,
        max(end_date) as last_end_date
    from weighty_ends
)

select
    as_of_date,
    first_load_id as ending_load_id,
    first_subject as ending_subject,
    first_end_date,
    last_end_date
from days
