{# The `families` in each model's YAML, as a JSON literal with an object per task and column. #}
{% macro declared_features() %}
    {% set examples = graph.nodes.values()
        | selectattr('schema', 'eq', 'training') | list if execute else [] %}
    {% set models = graph.nodes.values()
        | selectattr('resource_type', 'eq', 'model')
        | sort(attribute='name') if execute else [] %}

    {% set rows = [] %}
    {% for model in models %}
        {% set readers = [] %}
        {% for table in examples if model.unique_id in table.depends_on.nodes %}
            {% do readers.append(table.name) %}
        {% endfor %}
        {% for task, families in model.config.meta.get('families', {}).items() %}
            {% for family, columns in families.items() %}
                {% for column in columns %}
                    {% do rows.append({
                        'task': task,
                        'family': family,
                        'column_name': column,
                        'table_schema': model.schema,
                        'table_name': model.alias,
                        'joined_by': readers,
                        'place': rows | length,
                    }) %}
                {% endfor %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(as_literal(tojson(rows))) }}
{% endmacro %}
