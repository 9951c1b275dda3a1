with

matches as (select * from {{ ref('default_match_features') }}),

persons as (select * from {{ ref('default_person_features') }}),

cycles as (select * from {{ ref('default_cycle_features') }}),

-- The older a release, the fewer of its packages a fit takes.
outcomes as (
    select
        *,
        case
            when not has_developers then 0
            {% for age in range(var('match_training_releases') | int, 0, -1) %}
                when
                    draw_number <= {{ var('match_training_packages') }}
                    * pow({{ var('match_training_decay') }}, {{ age }})
                    then {{ age }}
            {% endfor %}
            else 0
        end as sampled_releases
    from {{ ref('int_cycle_outcomes') }}
),

answers as (select * from {{ ref('int_match_outcomes') }}),

signers as (
    select * from {{ ref('int_signers') }}
    inner join {{ ref('dim_developers') }} using (developer)
)

select
    matches.* replace (
        outcomes.release as release, persons.as_of_date as as_of_date
    ),
    persons.* exclude (cutoff_index, release, developer_id, as_of_date),
    cycles.* exclude (cutoff_index, release, package, as_of_date),
    signers.developer,
    matches.recency_rank is not null as is_own,
    outcomes.is_forecast and not signers.is_opted_out as is_forecast,
    outcomes.is_eligible,
    outcomes.is_handover,
    outcomes.list_id,
    if(outcomes.has_developers, answers.is_developer is true, null)
        as is_developer,
    if(outcomes.has_developers, answers.is_hit is true, null) as is_hit,
    -- Most candidates never worked on the package, and do not now. A sample of
    -- them, with more weight, stands for them all.
    case
        when answers.is_developer or is_own then 1
        when
            hash(outcomes.release || matches.package || matches.developer_id)
            % {{ var('match_outsider_sampling') }} = 0
            then {{ var('match_outsider_sampling') }}
        else 0
    end as fit_weight,
    if(fit_weight > 0, outcomes.sampled_releases, 0) as training_releases
from matches
inner join outcomes using (cutoff_index, package)
inner join cycles using (cutoff_index, package)
inner join persons using (cutoff_index, developer_id)
inner join signers on matches.developer_id = signers.signature_id
left join answers
    on outcomes.cutoff_index = answers.cutoff_index
    and matches.package = answers.package
    and matches.developer_id = answers.developer_id
where outcomes.has_developers or outcomes.is_forecast
