{% macro by_bug_signal(condition) -%}
    coalesce(
        bool_and({{ condition }}) filter (where bug_signal = 'reports'),
        bool_or({{ condition }}) filter (where bug_signal = 'fixes')
    )
{%- endmacro %}
