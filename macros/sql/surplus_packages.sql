{% macro surplus_packages(rows) -%}
    select
        release,
        package
    from {{ rows }}
    -- Most data has no such release, and then nothing has to be sorted.
    where release in (
        select sizes.release from {{ rows }} as sizes
        group by sizes.release
        having count(*) > {{ var('training_packages_per_release') }}
    )
    qualify row_number() over (partition by release order by md5(release || package))
        > {{ var('training_packages_per_release') }}
{%- endmacro %}
