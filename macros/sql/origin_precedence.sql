{% macro origin_precedence() -%}
    case origin when 'command' then 1 when 'format 1' then 3 else 2 end
{%- endmacro %}
