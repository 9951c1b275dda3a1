select
    load_id,
    subject,
    coalesce(complete_from_date, date '-infinity') as complete_from_date,
    complete_until_date,
    infers_start is true as infers_start
from {{ source('raw', 'coverage') }}
