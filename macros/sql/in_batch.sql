{% macro in_batch(key='cutoff_index') -%}
    {{ key }} between coalesce(getvariable('batch')[1], 0)
    and coalesce(getvariable('batch')[2], 1000000)
{%- endmacro %}
