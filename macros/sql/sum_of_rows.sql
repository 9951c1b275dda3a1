{# A sum ignores the order of rows. The flags tell null from an empty list, which hash alike. #}
{% macro sum_of_rows(relations) -%}
    {%- for relation in relations -%}
        {{ ' + ' if not loop.first }}(
            select coalesce(sum(hash(*columns(*), concat(unpack(
                if(contains(typeof(columns(*)), '['), columns(*) is distinct from null, null)
            )))), 0)
            from {{ relation }}
        )
    {%- endfor -%}
{%- endmacro %}
