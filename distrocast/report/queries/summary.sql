-- What the page can show. A count of zero means that a part is missing.
select
    count(*) as package_count,
    max(attention_release) as attention_release,
    max(bug_release) as bug_release,
    (select max(release) from shown_people) as developer_release,
    count(attention_bugs) as bug_part_count,
    count(transitive_dependent_count) as reach_part_count,
    count(no_upload_probability) as upload_part_count,
    count(low) as interval_count
from shown_packages
