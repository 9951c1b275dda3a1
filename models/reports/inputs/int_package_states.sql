with

present as (select * from {{ ref('dim_present') }}),

cutoffs as (select * from {{ ref('int_cutoffs') }}),

coverage as (
    select * from {{ ref('int_cutoff_coverage') }}
    semi join present using (cutoff_index)
),

-- As the package is now or, if it has left or is yet to come, as it is nearest.
states as (
    select
        packages.*,
        case
            when cutoffs.is_present and packages.is_known_at_cutoff
                then 'present'
            when packages.is_known_at_cutoff
                and cutoffs.as_of_date < present.as_of_date then 'removed'
            else 'added later'
        end as status,
        if(status = 'present', present.release, cutoffs.release) as release
    from {{ ref('int_cutoff_packages') }} as packages
    inner join cutoffs on packages.cutoff_index = cutoffs.cutoff_index
    cross join present
    where packages.is_known_at_cutoff or not cutoffs.is_projected
    qualify row_number() over (
            partition by packages.package
            order by
                status != 'present', not packages.is_known_at_cutoff,
                status != 'removed',
                status != 'present' and cutoffs.release is null,
                abs(cutoffs.as_of_date - present.as_of_date)
        ) = 1
)

select
    states.*,
    coverage.* exclude (cutoff_index, package)
from states
inner join coverage using (package)
