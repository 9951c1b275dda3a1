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

signers as (select * from {{ ref('int_signers') }})

select
    matches.*,
    persons.* exclude (release, developer_id, as_of_date),
    cycles.* exclude (release, package, as_of_date),
    signers.developer,
    matches.recency_rank is not null as is_own,
    outcomes.release_index,
    outcomes.is_forecast,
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
            hash(matches.release || matches.package || matches.developer_id)
            % {{ var('match_outsider_sampling') }} = 0
            then {{ var('match_outsider_sampling') }}
        else 0
    end as fit_weight,
    if(fit_weight > 0, outcomes.sampled_releases, 0) as training_releases
from matches
inner join outcomes using (release, package)
inner join cycles using (release, package)
inner join persons using (release, developer_id)
inner join signers on matches.developer_id = signers.signature_id
left join answers
    on outcomes.release_index = answers.release_index
    and matches.package = answers.package
    and matches.developer_id = answers.developer_id
where outcomes.has_developers or outcomes.is_forecast
