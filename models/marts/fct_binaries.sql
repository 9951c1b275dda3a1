with

binaries as (select * from {{ ref('int_binaries') }}),

releases as (select * from {{ ref('int_release_windows') }})

select
    releases.release,
    binaries.binary_name,
    binaries.package,
    binaries.version
from binaries
inner join releases using (release_index)
where not releases.is_projected
