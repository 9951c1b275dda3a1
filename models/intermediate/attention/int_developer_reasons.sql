with

present as (select * from {{ ref('int_present') }}),

{% for name in [
    'shortlists', 'cycle_packages', 'package_people', 'package_uploaders',
    'circle_people',
] %}
    {{ name }} as (
        select * from {{ ref('int_' ~ name) }}
        where release_index = (
                select present.developer_forecast_index from present
            )
    ),
{% endfor %}

activity as (
    select * from {{ ref('int_upload_activity') }}
    where release_index = (
            select present.developer_forecast_index - 1 from present
        )
),

signers as (select * from {{ ref('int_signers') }}),

own_reasons as (
    select
        package,
        developer_id,
        concat_ws(
            '; ',
            case
                when coalesce(uploaders.own_uploads_of_last_8, 0) = 0
                    then 'worked on it in ' || {{ counted(
                        'people.release_count', "'release'", "'releases'"
                    ) }}
                when activity.upload_count = 1 then 'uploaded its only version'
                else concat(
                        'uploaded ', uploaders.own_uploads_of_last_8,
                        ' of the last ', least(activity.upload_count, 8),
                        ' versions'
                    )
            end,
            'most recently ' || nullif(people.releases_since_last, 1)
            || ' releases ago'
        ) as reason
    from package_people as people
    left join package_uploaders as uploaders using (package, developer_id)
    left join activity using (package)
),

{% set kinds = circles().split() + ['everyone'] %}

outsiders_circles as (
    select
        package,
        shortlists.developer_id,
        unnest({{ kinds }}) as kind,
        unnest({{ circle_columns(kinds) }}) as circle_id,
        holders.developer as holder,
        earlier_holders.developer as earlier_holder
    from shortlists
    anti join package_people using (package, developer_id)
    inner join cycle_packages using (package)
    left join signers as holders
        on cycle_packages.last_developer_id = holders.signature_id
    left join signers as earlier_holders
        on cycle_packages.earlier_developer_id = earlier_holders.signature_id
),

-- The circle in which the model sees them do the largest share of the work.
-- One that rests on a single package comes last.
strongest_circles as (
    select
        circles.*,
        circle_people.package_count as n,
        {{ counted('circle_people.package_count', "'package'", "'packages'") }}
            as packages
    from outsiders_circles as circles
    inner join circle_people using (circle_id, developer_id)
    qualify row_number() over (
            partition by circles.package, circles.developer_id
            order by
                circle_people.package_count = 1 asc,
                circle_people.work_share desc,
                circles.kind asc
        ) = 1
)

select * from own_reasons
union all
select
    package,
    developer_id,
    case kind
        when 'successor' then 'stepped in for ' || holder || ' on ' || packages
        when 'colleague' then 'has shared ' || packages || ' with ' || holder
        when 'earlier_colleague'
            then 'has shared ' || packages || ' with its earlier developer '
                || earlier_holder
        when 'neighbour' then 'worked on ' || n || ' of its closest neighbours'
        when 'everyone' then 'has been among the busiest, on ' || packages
        else 'worked on ' || packages || case kind
                when 'maintainer' then ' of the same maintainer'
                when 'section' then ' in the same section'
                when 'sibling' then ' with a dependency in common'
                else ' with a similar name'
            end
    end as reason
from strongest_circles
