{% macro signature_name(text) -%}
    regexp_replace({{ text }}, '\s*<[^<>]*@[^<>]*>$', '')
{%- endmacro %}

{% macro signature_email(text) -%}
    regexp_extract({{ text }}, '([^\s<>]+@[^\s<>]+)>?$', 1)
{%- endmacro %}

{% macro opt_out_keys(names, emails) -%}
    list_concat(
        list_transform({{ names }}, lambda given: {{ name_key('given') }}),
        list_transform({{ emails }}, lambda given: '<' || lower(given))
    )
{%- endmacro %}
