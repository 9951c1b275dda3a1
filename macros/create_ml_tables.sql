{% macro create_ml_tables() %}
    {% if execute %}
        {% set tables = graph.sources.values() | selectattr('source_name', 'eq', 'ml') | list %}
        {% set wanted = [] %}
        {% for table in tables %}
            {% for column in table.columns.values() %}
                {% do wanted.append([table.name, column.name, column.data_type] | join(' ')) %}
            {% endfor %}
        {% endfor %}
        {% set stored = run_query("
            select lower(concat_ws(' ', table_name, column_name, data_type))
            from duckdb_columns() where schema_name = 'ml'
        ").columns[0].values() %}
        {# All or none, so that ml.runs never vouches for an emptied table. #}
        {% if wanted | reject('in', stored) | list %}
            create schema if not exists distrocast.ml;
            {% for table in tables %}
                create or replace table distrocast.ml.{{ table.name }} (
                    {% for column in table.columns.values() %}
                        {{ column.name }} {{ column.data_type }},
                    {% endfor %}
                );
                comment on table distrocast.ml.{{ table.name }} is $${{ table.description }}$$;
                {% for column in table.columns.values() %}
                    comment on column distrocast.ml.{{ table.name }}.{{ column.name }}
                        is $${{ column.description }}$$;
                {% endfor %}
            {% endfor %}
        {% endif %}
    {% endif %}
{% endmacro %}
