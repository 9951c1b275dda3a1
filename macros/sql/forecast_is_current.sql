{% macro forecast_is_current(runs, build) -%}
    (select arg_max(fingerprint, run_number) from {{ runs }} where command = 'forecast')
    = (select fingerprint from {{ build }})
{%- endmacro %}
