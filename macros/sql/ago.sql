{% macro ago(day, today) -%}
    case
        when date_sub('month', {{ day }}, {{ today }}) >= 24
            then date_sub('year', {{ day }}, {{ today }}) || ' years'
        when date_sub('month', {{ day }}, {{ today }}) >= 2
            then date_sub('month', {{ day }}, {{ today }}) || ' months'
        else {{ counted(today ~ ' - ' ~ day, "'day'", "'days'") }}
    end || ' ago'
{%- endmacro %}
