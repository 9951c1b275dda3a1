select
    release,
    max(unattended_bug_count) as unattended_bug_count,
    max(found_in_top_25) filter (ranking = 'attention') as attention_25,
    max(found_in_top_25) filter (ranking = 'bugs_alone') as bugs_alone_25,
    max(found_in_top_100) filter (ranking = 'attention') as attention_100,
    max(found_in_top_100) filter (ranking = 'bugs_alone') as bugs_alone_100
from reports.rpt_attention_backtest
inner join marts.dim_releases using (release)
group by release, release_index
order by release_index
