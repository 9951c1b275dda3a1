{% macro bug_window() -%}
    to_months({{ var('bug_window_months') }})
{%- endmacro %}
