with

developers as (select * from {{ ref('fct_package_developers') }}),

releases as (select * from {{ ref('dim_releases') }}),

present as (select * from {{ ref('int_present') }}),

carriers as (select * from {{ ref('rpt_package_carriers') }}),

signers as (select * from {{ ref('int_signers') }}),

opt_outs as (select * from {{ ref('developer_opt_outs') }}),

opted_out as (
    select signers.developer
    from signers
    inner join opt_outs
        on lower(opt_outs.email) = signers.signer_email
        or {{ name_key('opt_outs.name') }} in (
            {{ name_key('signers.signer_name') }},
            {{ name_key('signers.developer') }}
        )
),

-- Being carried forward on an untouched package is no sign of life.
last_work as (
    select
        developer,
        coalesce(
            max(release_index) filter (where upload_count > 0),
            max(release_index)
        ) as release_index
    from developers
    group by developer
),

loads as (
    select
        developer,
        count(*) filter (where is_current) as package_count,
        count(*) filter (where is_alone) as sole_package_count
    from carriers
    group by developer
)

select
    last_work.developer,
    releases.release as last_release,
    (
        last_work.release_index
        >= present.developer_forecast_index - {{ var('active_releases') }}
    ) is true as is_active,
    last_work.developer in (select opted_out.developer from opted_out)
        as is_opted_out,
    coalesce(loads.package_count, 0) as package_count,
    coalesce(loads.sole_package_count, 0) as sole_package_count
from last_work
inner join releases using (release_index)
left join loads using (developer)
cross join present
order by last_work.developer
