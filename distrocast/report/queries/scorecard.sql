select * from reports.rpt_scorecard
where value is not null
order by as_of_date desc, task, metric
