{% macro importance(reach) -%}
    log2(2 + coalesce({{ reach }}, 0))
{%- endmacro %}
