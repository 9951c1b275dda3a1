{% macro strongest_via() -%}
    arg_min(via, list_position(['depends', 'pre_depends', 'provides', 'build_depends', 'optional_depends'], via))
{%- endmacro %}

{% macro is_run_time() -%}
    via not in ('build_depends', 'optional_depends')
{%- endmacro %}
