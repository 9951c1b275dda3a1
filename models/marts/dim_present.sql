with

present as (select * from {{ ref('int_present') }}),

cutoffs as (select * from {{ ref('int_cutoffs') }}),

releases as (
    select * from {{ ref('int_release_windows') }}
    where not is_projected
),

loads as (select * from {{ ref('stg_raw__loads') }}),

mentions as (select * from {{ ref('int_load_packages') }}),

-- A system, or a folder without a listing, sees only some of a person's work.
witnesses as (
    select loads.covers_all or count(mentions.listed_date) > 0 as sees_all
    from loads
    inner join mentions using (load_id)
    where
        loads.load_id in (
            select scopes.load_id from {{ ref('int_scopes') }} as scopes
            where scopes.subject != 'bugs'
        )
    group by loads.load_id, loads.covers_all
)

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
    (select bool_or(witnesses.sees_all) is true from witnesses)
        as sees_all_work,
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
