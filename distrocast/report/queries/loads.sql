-- Without locations, since a path may hold a user's name.
select
    source,
    loaded_at::date as loaded_date,
    max(complete_until_date - 1) filter (subject = 'uploads') as last_upload_date,
    max(complete_until_date - 1) filter (subject = 'bugs') as last_bug_date
from raw.loads
left join raw.coverage using (load_id)
group by load_id, source, loaded_at
order by loaded_at
