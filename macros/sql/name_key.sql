{% macro name_key(name) -%}
    nullif(trim(regexp_replace(
        lower(strip_accents({{ name }})), '[^\pL\pN]+', ' ', 'g'
    )), '')
{%- endmacro %}
