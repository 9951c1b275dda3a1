with

present as (select * from {{ ref('dim_present') }}),

{% for name in [
    'shortlists', 'cycle_packages', 'package_people', 'package_uploaders',
    'circle_people',
] %}
    {{ name }} as not materialized (
        select * from {{ ref('int_' ~ name) }}
        where cutoff_index = (select present.cutoff_index + 1 from present)
    ),
{% endfor %}

activity as (
    select * from {{ ref('int_upload_activity') }}
    where cutoff_index = (select present.cutoff_index from present)
),

-- Somebody who opted out is not named in another's reason either.
signers as (
    select * from {{ ref('int_signers') }}
    inner join {{ ref('dim_developers') }} using (developer)
    where not is_opted_out
),

-- Between releases, the models count in half-years up to the present.
periods as (
    select if(release is null, 'half-year', 'release') as period
    from {{ ref('int_cutoffs') }}
    where is_present
),

own_reasons as (
    select
        package,
        developer_id,
        concat_ws(
            '; ',
            case
                when coalesce(uploaders.own_uploads_of_last_8, 0) = 0
                    then 'worked on it in ' || {{ counted(
                        'people.release_count', 'periods.period',
                        "periods.period || 's'"
                    ) }}
                when activity.upload_count = 1 then 'uploaded its only version'
                else concat(
                        'uploaded ', uploaders.own_uploads_of_last_8,
                        ' of the last ', least(activity.upload_count, 8),
                        ' versions'
                    )
            end,
            coalesce(
                'most recently on ' || people.last_uploaded_at::date,
                'most recently ' || nullif(people.releases_since_last, 1)
                || ' ' || periods.period || 's ago'
            )
        ) as reason
    from package_people as people
    left join package_uploaders as uploaders using (package, developer_id)
    left join activity using (package)
    cross join periods
),

{% set kinds = (circles().split() + ['everyone']) | sort %}

-- The circle in which the model sees them do the largest share of the work.
-- One that rests on a single package comes last.
outsiders as (
    select
        shortlists.package,
        shortlists.developer_id,
        cycle_packages.last_developer_id,
        list_value(
            {% for kind in kinds %}
                {{ kind }}s.package_count{{ ',' if not loop.last }}
            {% endfor %}
        ) as counts,
        list_value(
            {% for kind in kinds %}
                {{ kind }}s.work_share::double
                - ({{ kind }}s.package_count = 1)::int{{ ',' if not loop.last }}
            {% endfor %}
        ) as strengths,
        list_position(strengths, list_max(strengths)) as strongest
    from shortlists
    anti join package_people using (package, developer_id)
    left join cycle_packages using (package)
    {% for kind in kinds %}
        left join circle_people as {{ kind }}s
            on cycle_packages.{{ kind }}_circle = {{ kind }}s.circle_id
            and shortlists.developer_id = {{ kind }}s.developer_id
            and {{ kind }}s.kind = '{{ kind }}'
    {% endfor %}
),

strongest_circles as (
    select
        outsiders.package,
        outsiders.developer_id,
        list_extract({{ kinds }}, outsiders.strongest) as kind,
        list_extract(outsiders.counts, outsiders.strongest) as n,
        {{ counted('n', "'package'", "'packages'") }} as packages,
        coalesce(holders.developer, 'its last developer') as holder
    from outsiders
    left join signers as holders
        on outsiders.last_developer_id = holders.signature_id
)

select * from own_reasons
union all
select
    package,
    developer_id,
    case kind
        when 'successor' then 'stepped in for ' || holder || ' on ' || packages
        when 'colleague' then 'has shared ' || packages || ' with ' || holder
        when 'neighbour' then 'worked on ' || n || ' of its closest neighbours'
        when 'everyone' then 'has been among the busiest, on ' || packages
        else 'worked on ' || packages || case kind
                when 'maintainer' then ' of the same maintainer'
                when 'section' then ' in the same section'
                else ' with a similar name'
            end
    end as reason
from strongest_circles
order by package
