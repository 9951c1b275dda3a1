{% macro counted(count, one, many) -%}
    concat({{ count }}, ' ', if({{ count }} = 1, {{ one }}, {{ many }}))
{%- endmacro %}
