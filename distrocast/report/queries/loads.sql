-- Without locations, since a path may hold a user's name.
select
    loads.source,
    loaded_at::date as loaded_date,
    max(until_date - 1) filter (subject = 'uploads') as last_upload_date,
    max(until_date - 1) filter (subject = 'reports') as last_bug_date
from raw.loads
left join reports.rpt_scopes using (load_id)
group by load_id, loads.source, loaded_at
order by loaded_at
