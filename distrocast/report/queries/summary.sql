-- What the page can show. A count of zero means that a part is missing.
select
    count(*) as package_count,
    count(*) filter (status = 'present') as present_count,
    count(*) filter (is_in_attention) as attention_count,
    count(bug_rank) as bug_forecast_count,
    (select count(probability) from shown_people) as people_count,
    (select count(*) from plan) as plan_count,
    count(transitive_dependent_count) as reach_part_count,
    count(*) filter (risk_basis = 'neglect') as neglect_count,
    count(*) filter (risk_basis = 'absence') as absence_count,
    count(*) filter (risk_basis = 'bugs') as bugs_alone_count,
    count(low) as interval_count
from shown_packages
