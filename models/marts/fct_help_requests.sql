with

requests as (
    select * from {{ ref('stg_udd__requests') }}
    semi join {{ ref('int_current_loads') }} using (load_id)
    where request_type in ('O', 'ITA', 'RFA', 'RFH') and package is not null
),

bugs as (select * from {{ ref('stg_udd__bugs') }})

select
    requests.package,
    case requests.request_type
        when 'O' then 'orphaned'
        when 'ITA' then 'being_adopted'
        when 'RFA' then 'for_adoption'
        when 'RFH' then 'help_wanted'
    end as kind,
    min(requests.bug_id)::varchar as bug_id,
    coalesce(min(requests.opened_at), min(bugs.created_at)) as opened_at,
    'https://bugs.debian.org/' || min(requests.bug_id) as url
from requests
left join bugs using (bug_id)
group by requests.package, requests.request_type
order by requests.package, kind
