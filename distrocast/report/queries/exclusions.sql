select record_kind, reason, count(*) as record_count
from marts.fct_exclusions
group by all
order by record_count desc, record_kind, reason
