{% macro run_is_current(runs, build, command='forecast', task='bugs') -%}
    (
        select arg_max(fingerprint, run_number) from {{ runs }}
        where command = '{{ command }}' and task = '{{ task }}'
    ) = (select fingerprint from {{ build }})
{%- endmacro %}
