-- From a JSON object that gives each binary's source package.
create temp table binary_sources as
select key as binary_name, value as package
from (select unnest(map_entries(?::json::map(varchar, varchar)), recursive := true))
where key != value
