-- Which packages that others depend on have had no upload for two years?
with

attention as (select * from {{ ref('rpt_attention') }})

select
    attention.package,
    attention.dependent_count,
    attention.transitive_dependent_count,
    attention.last_uploaded_at,
    attention.expected_bugs
from attention
where
    attention.dependent_count > 0
    and attention.last_uploaded_at < attention.as_of_date - interval 2 year
order by attention.dependent_count desc, attention.package asc
