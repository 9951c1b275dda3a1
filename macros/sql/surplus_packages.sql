{% macro surplus_packages(rows) -%}
    select
        cutoff_index,
        package
    from {{ rows }}
    -- Most data has no such cutoff, and then nothing has to be sorted.
    where cutoff_index in (
        select sizes.cutoff_index from {{ rows }} as sizes
        group by sizes.cutoff_index
        having count(*) > {{ var('training_packages_per_release') }}
    )
    qualify row_number() over (partition by cutoff_index order by md5(as_of_date || package))
        > {{ var('training_packages_per_release') }}
{%- endmacro %}
