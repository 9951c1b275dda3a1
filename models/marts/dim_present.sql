with

present as (select * from {{ ref('int_present') }}),

cutoffs as (select * from {{ ref('int_cutoffs') }}),

releases as (
    select * from {{ ref('int_release_windows') }}
    where not is_projected
),

loads as (select * from {{ ref('stg_raw__loads') }})

select
    present.as_of_date,
    (present.as_of_date + {{ bug_window() }})::date as until_date,
    releases.release,
    cutoffs.cutoff_index,
    {% for name, count in {
        'active_since_date': var('active_releases'),
        'carried_since_date': var('developer_history_releases'),
    }.items() %}
        coalesce(
            (
                select earlier.as_of_date from cutoffs as earlier
                where earlier.cutoff_index = cutoffs.cutoff_index - {{ count }}
            ),
            present.as_of_date - {{ bug_window() }} * {{ count }}
        )::date as {{ name }},
    {% endfor %}
    -- Sweeps and rebuilds are commits too, so "last upload" would be untrue.
    if(
        'git' in (select loaded.source from loads as loaded),
        'real change',
        'upload'
    ) as upload_noun,
    loads.source as ending_source,
    present.ending_subject,
    present.first_end_date,
    present.last_end_date,
    isfinite({{ as_of() }}) as is_chosen
from present
inner join cutoffs on cutoffs.is_present
left join loads on present.ending_load_id = loads.load_id
asof left join releases on present.as_of_date >= releases.release_date
