with

packages as (select * from {{ ref('int_cutoff_maintainers') }}),

upkeep as (select * from {{ ref('int_upkeep') }}),

held as (
    select
        packages.cutoff_index,
        packages.maintainer_key,
        count(*)::integer as held_count,
        avg((upkeep.days_since_own_upload <= 365 is true)::integer)::float
            as held_tended_share,
        avg((upkeep.days_since_other_upload <= 365 is true)::integer)::float
            as held_helped_share,
        min(upkeep.days_since_own_upload) as days_since_held_upload
    from packages
    inner join upkeep using (cutoff_index, package)
    where packages.maintainer_key is not null
    group by packages.cutoff_index, packages.maintainer_key
),

-- What became, by each cutoff, of the packages they had 1 to 4 cutoffs ago.
fates as (
    select
        later.cutoff_index,
        earlier.maintainer_key,
        {% for name, lags in {'last': 1, 'lately': 4}.items() %}
            avg((later.is_orphaned is true)::integer) filter (
                where later.cutoff_index - earlier.cutoff_index <= {{ lags }}
            )::float as {{ name }}_orphaned_share,
        {% endfor %}
        avg((
            later.maintainer_key != earlier.maintainer_key is true
        )::integer)::float as lately_passed_share
    from packages as earlier
    cross join generate_series(1, 4) as lags (step)
    inner join packages as later
        on earlier.package = later.package
        and earlier.cutoff_index + lags.step = later.cutoff_index
    where earlier.maintainer_key is not null
    group by later.cutoff_index, earlier.maintainer_key
)

select * from held
left join fates using (cutoff_index, maintainer_key)
