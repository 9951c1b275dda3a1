{% macro signature_name(text) -%}
    regexp_replace({{ text }}, '\s*<[^<>]*@[^<>]*>$', '')
{%- endmacro %}

{% macro signature_email(text) -%}
    regexp_extract({{ text }}, '([^\s<>]+@[^\s<>]+)>?$', 1)
{%- endmacro %}
