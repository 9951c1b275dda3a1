{% macro in_batch(release_index='release_index') -%}
    {{ release_index }} between coalesce(getvariable('batch')[1], 0)
    and coalesce(getvariable('batch')[2], 1000000)
{%- endmacro %}
