{% macro relation_names(field) -%}
    regexp_extract_all({{ field }}, '(?:^|[,|])\s*([^\s,|:(\[<]+)', 1)
{%- endmacro %}
