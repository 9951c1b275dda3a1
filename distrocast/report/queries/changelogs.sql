select count(*) as package_count, count(*) filter (is_trimmed) as trimmed_count
from (select bool_and(is_trimmed) as is_trimmed from raw.changelogs group by package)
