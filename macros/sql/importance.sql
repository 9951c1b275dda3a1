{% macro importance(reach, installs=0) -%}
    log2(2 + coalesce({{ reach }}, 0) + coalesce({{ installs }}, 0))
{%- endmacro %}
