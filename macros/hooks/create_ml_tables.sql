{# Creates the tables of the source ml, or brings their columns up to date. Their rows stay. #}
{% macro create_ml_tables() %}
    {% if execute %}
        {% set stored = dict(run_query("
            select table_name || '.' || column_name, lower(data_type)
            from duckdb_columns() where schema_name = 'ml'
        ").rows | map("list")) %}
        create schema if not exists distrocast.ml;
        {% for table in graph.sources.values() | selectattr('source_name', 'eq', 'ml') %}
            {% set name = 'distrocast.ml.' ~ table.name %}
            create table if not exists {{ name }} (
                {% for column in table.columns.values() %}
                    {{ column.name }} {{ column.data_type }},
                {% endfor %}
            );
            comment on table {{ name }} is {{ as_literal(table.description) }};
            {% for column in table.columns.values() %}
                {% set stored_type = stored.get(table.name ~ '.' ~ column.name) %}
                {% if not stored_type %}
                    alter table {{ name }} add column if not exists
                        {{ column.name }} {{ column.data_type }};
                {% elif stored_type != column.data_type %}
                    alter table {{ name }} alter {{ column.name }} type {{ column.data_type }};
                {% endif %}
                comment on column {{ name }}.{{ column.name }}
                    is {{ as_literal(column.description) }};
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}
