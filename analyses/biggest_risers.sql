-- Which packages' bugs rose the most in the last complete release?
select
    package,
    previous_bug_count - rise as earlier_bug_count,
    previous_bug_count as last_bug_count,
    rise,
    expected_bugs
from {{ ref('rpt_bug_forecast') }}
where rise > 0
order by rise desc, package asc
