{% macro counts_signal(signal) -%}
    '{{ var("signal") | replace("'", "''") }}' in ('auto', {{ signal }})
{%- endmacro %}
