select
    release,
    max(case_count) as case_count,
    max(precision_at_25) filter (ranking = 'attention') as attention_25,
    max(precision_at_25) filter (ranking = 'recent_bugs') as recent_bugs_25,
    max(precision_at_100) filter (ranking = 'attention') as attention_100,
    max(precision_at_100) filter (ranking = 'recent_bugs') as recent_bugs_100
from reports.rpt_attention_backtest
where task = 'neglect' and case_count > 0
group by release, as_of_date
having count(*) filter (ranking in ('attention', 'recent_bugs')) = 2
order by as_of_date
