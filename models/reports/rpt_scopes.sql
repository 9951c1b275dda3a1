with

scopes as (select * from {{ ref('int_scopes') }}),

loads as (select * from {{ ref('stg_raw__loads') }})

select
    load_id,
    loads.source,
    coalesce(scopes.bug_signal, scopes.subject) as subject,
    count(distinct scopes.package) as package_count,
    nullif(min(scopes.since_date), date '-infinity') as since_date,
    max(scopes.until_date) as until_date
from scopes
inner join loads using (load_id)
where scopes.since_date < scopes.until_date
group by all
order by load_id, subject
