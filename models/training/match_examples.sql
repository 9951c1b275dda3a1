with

matches as (select * from {{ ref('default_match_features') }}),

persons as (select * from {{ ref('default_person_features') }}),

cycles as (select * from {{ ref('default_cycle_features') }}),

outcomes as (select * from {{ ref('int_cycle_outcomes') }}),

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
    outcomes.has_developers as is_labelled,
    outcomes.is_eligible,
    outcomes.is_handover,
    outcomes.list_id,
    outcomes.draw_number,
    if(is_labelled, answers.is_developer is true, null) as is_developer,
    if(is_labelled, answers.is_hit is true, null) as is_hit,
    -- Most rows are outsiders who stayed out. One in four stands for them all.
    case
        when answers.is_developer or is_own then 1
        when
            hash(matches.release || matches.package || matches.developer_id)
            % 4 = 0 then 4
        else 0
    end as fit_weight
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
