{% macro sum_of_rows(relations) -%}
    {%- for relation in relations -%}
        {{ ' + ' if not loop.first }}(select coalesce(sum(hash(*columns(*))), 0) from {{ relation }})
    {%- endfor -%}
{%- endmacro %}
