with

developers as (select * from {{ ref('int_cutoff_developers') }}),

releases as (select * from {{ ref('int_release_windows') }})

select
    releases.release,
    developers.package,
    developers.developer,
    developers.upload_count,
    developers.is_set_complete
from developers
inner join releases on developers.cutoff_index = releases.release_index
order by releases.release_index, developers.package, developers.developer
