with

features as (select * from {{ ref('paper_bug_features') }}),

packages as (select * from {{ ref('fct_package_releases') }}),

releases as (select * from {{ ref('dim_releases') }}),

pairs as (
    select
        features.release,
        packages.bug_count,
        unnest([
            'dependent_bug_count_max', 'dependent_bug_count_median',
            'dependency_bug_count_max', 'dependency_bug_count_median'
        ]) as feature,
        unnest([
            features.dependent_bug_count_max,
            features.dependent_bug_count_median,
            features.dependency_bug_count_max,
            features.dependency_bug_count_median
        ]) as neighbour_bug_count
    from features
    inner join packages using (release, package)
),

correlations as (
    select
        release,
        feature,
        count(*) as package_count,
        -- Rounded, because the order of a parallel sum moves its last digits.
        round(corr(bug_count, neighbour_bug_count), 9) as correlation
    from pairs
    where bug_count is not null and neighbour_bug_count is not null
    group by grouping sets ((release, feature), (feature))
)

select
    coalesce(correlations.release, '(all)') as release,
    releases.release_date,
    correlations.feature,
    correlations.package_count,
    if(isnan(correlations.correlation), null, correlations.correlation)
        as correlation
from correlations
left join releases using (release)
order by releases.release_date, correlations.feature
