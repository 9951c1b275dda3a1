{% macro as_of() -%}
    date '{{ var("as_of") | string | replace("'", "''") }}'
{%- endmacro %}
