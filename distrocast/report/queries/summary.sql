-- What the page can show. A count of zero means that a part is missing.
select
    count(*) as package_count,
    count(attention_rank) as attention_count,
    count(bug_rank) as bug_forecast_count,
    (select count(*) from shown_people) as people_count,
    count(attention_bugs) as bug_part_count,
    count(transitive_dependent_count) as reach_part_count,
    count(no_upload_probability) as upload_part_count,
    count(low) as interval_count
from shown_packages
