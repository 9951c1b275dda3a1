with

loads as (select * from {{ ref('stg_raw__loads') }}),

with_bugs as (
    select load_id from {{ ref('stg_raw__bugs') }}
    where created_at < {{ as_of() }}
    union
    select load_id from {{ ref('stg_udd__bugs') }}
    where created_at < {{ as_of() }}
    union
    select load_id from {{ ref('stg_osv__records') }}
    where (published_at >= {{ as_of() }}) is not true
)

select
    load_id,
    if(loads.source = 'osv', 'vulnerabilities', 'reports') as signal,
    {{ counts_signal('signal') }} as is_counted
from loads
semi join with_bugs using (load_id)
