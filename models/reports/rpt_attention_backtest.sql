{{ config(materialized='view') }}

with

parts as (
    select * from {{ ref('rpt_attention_parts') }}
    where
        command = 'evaluate'
        and {{ run_is_current(
            source('ml', 'runs'), ref('build'), 'evaluate', 'attention'
        ) }}
),

releases as (select * from {{ ref('dim_releases') }}),

packages as (select * from {{ ref('fct_package_releases') }}),

cycles as (select * from {{ ref('int_cycle_outcomes') }}),

reach as (select * from {{ ref('int_reach') }}),

-- Packages whose bugs and uploads in those six months are both known.
outcomes as (
    select
        releases.release,
        parts.*,
        reach.transitive_dependent_count,
        if(later.is_idle, packages.bug_count, 0) as unattended_count
    from parts
    inner join releases on parts.release_index = releases.release_index
    inner join packages
        on releases.release = packages.release
        and parts.package = packages.package
    inner join cycles as later
        on parts.release_index + 1 = later.cutoff_index
        and parts.package = later.package
    left join reach
        on parts.release_index = reach.cutoff_index
        and parts.package = reach.package
    where
        packages.bug_count is not null
        and not packages.counts_fixes
        and later.is_idle is not null
        and parts.expected_bugs is not null
        and parts.no_upload_probability is not null
),

scores as (
    select
        *,
        unnest(['attention', 'bugs_alone']) as ranking,
        unnest([{{ attention_score() }}, expected_bugs])
            as score
    from outcomes
),

ranks as (
    select
        *,
        row_number() over (
            partition by release, ranking order by score desc, package asc
        ) as rank
    from scores
)

select
    release,
    ranking,
    count(*) as package_count,
    sum(unattended_count)::bigint as unattended_bug_count,
    sum(if(rank <= 25, unattended_count, 0))::bigint as found_in_top_25,
    sum(if(rank <= 100, unattended_count, 0))::bigint as found_in_top_100
from ranks
group by release_index, release, ranking
order by release_index, ranking
