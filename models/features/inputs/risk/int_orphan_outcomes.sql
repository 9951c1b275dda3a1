with

cutoffs as (select * from {{ ref('int_cutoffs') }}),

packages as (select * from {{ ref('int_cutoff_maintainers') }}),

listings as (
    select distinct listed_date from {{ ref('int_listed_packages') }}
    where is_full_listing
),

-- Releases drift by a few weeks, so this is the cutoff nearest to a year later.
years as (
    select
        cutoffs.cutoff_index,
        arg_min(
            (later.cutoff_index, later.as_of_date),
            abs(later.as_of_date - cutoffs.as_of_date - 365)
        ) as nearest,
        nearest[1] as later_index,
        nearest[2] as known_date
    from cutoffs
    inner join cutoffs as later
        on cutoffs.first_cutoff_index = later.first_cutoff_index
        and later.as_of_date - cutoffs.as_of_date between 320 and 410
    where not later.is_projected
    group by cutoffs.cutoff_index
),

listed_years as (
    select
        years.*,
        listings.listed_date
    from years
    asof inner join listings on years.known_date >= listings.listed_date
)

select
    packages.cutoff_index,
    packages.package,
    years.known_date,
    -- A package that has been removed was not orphaned.
    later.is_orphaned is true as becomes_orphaned
from packages
inner join listed_years as years on packages.cutoff_index = years.cutoff_index
left join packages as later
    on years.later_index = later.cutoff_index
    and packages.package = later.package
where
    not packages.is_orphaned
    and (later.package is null or later.is_orphaned is not null)
    -- Only listings about a year apart show what a year does.
    and coalesce(later.listed_date, years.listed_date) - packages.listed_date
    between 270 and 460
