{% macro mean_rank(value, groups) -%}
    (
        rank() over (partition by {{ groups }} order by {{ value }})
        + (count(*) over (partition by {{ groups }}, {{ value }}) - 1) / 2
    )
{%- endmacro %}
