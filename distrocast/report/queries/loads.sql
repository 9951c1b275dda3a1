-- Without locations, since a path may hold a user's name.
select
    loads.source,
    loaded_at::date as loaded_date,
    subject,
    package_count,
    since_date,
    until_date - 1 as last_date
from raw.loads
left join reports.rpt_scopes using (load_id)
order by loaded_at, load_id, subject
