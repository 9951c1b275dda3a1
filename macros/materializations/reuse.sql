{#
    A whole build skips each table and data test whose inputs are those of its
    last run. Inputs are compared by their rows, so a change stops spreading at
    the first table that comes out the same. A build of selected models reuses
    and records nothing, because their parents have not been checked.
#}

{% macro create_built_nodes() %}
    create table if not exists distrocast.meta.built_nodes (
        node_id varchar not null, inputs varchar not null, contents varchar
    );
{% endmacro %}

{# `inputs` is a hash of all that decides this node's result, or none in a partial build. #}
{% macro look_up_node() %}
    {% set columns = model.get('columns', {}).values() %}
    {% set definition = tojson([
        sql, model.config, model.description, columns | map(attribute='description') | list,
    ], sort_keys=true) %}
    {% set rows = run_query('
        select inputs, (
            select coalesce(contents, \'\') from distrocast.meta.built_nodes as stored
            where node_id = ' ~ as_literal(model.unique_id) ~ ' and stored.inputs = now.inputs
        )
        from (
            select md5(concat_ws(\' \', version(), ' ~ as_literal(local_md5(definition)) ~ ', '
            ~ parent_contents() | join(', ') ~ ')) as inputs
        ) as now, distrocast.meta.builds
        where is_whole and build_id = ' ~ as_literal(invocation_id)
    ).rows %}
    {% set inputs, contents = rows[0] if rows else (none, none) %}
    {% set is_forced = flags.FULL_REFRESH or pre_hooks or post_hooks %}
    {{ return({'inputs': inputs, 'stored_contents': none if is_forced else contents}) }}
{% endmacro %}

{% macro parent_nodes() %}
    {% set parents = [] %}
    {% for id in model.depends_on.nodes | sort %}
        {% do parents.append(graph.nodes.get(id) or graph.sources[id]) %}
    {% endfor %}
    {{ return(parents) }}
{% endmacro %}

{% macro parent_contents() %}
    {% set expressions = ["''"] %}
    {% for parent in parent_nodes() %}
        {% if parent.config.get('materialized') in ['cached_table', 'tracked_view'] %}
            {% do expressions.append(
                '(select contents from distrocast.meta.built_nodes where node_id = '
                ~ as_literal(parent.unique_id) ~ ')'
            ) %}
        {% elif parent.relation_name and parent.database == 'distrocast'
            and not parent.meta.get('external_location')
            and adapter.get_relation(parent.database, parent.schema, name_of(parent)) %}
            {% do expressions.append(contents_of(parent.relation_name)) %}
        {% else %}
            {% do expressions.append('uuid()') %}
        {% endif %}
    {% endfor %}
    {{ return(expressions) }}
{% endmacro %}

{% macro contents_of(relation) -%}
    md5(concat(
        {{ sum_of_rows([relation]) }},
        (select list((column_name, column_type))::varchar from (describe from {{ relation }}))
    ))
{%- endmacro %}

{# With no `contents`, the node's inputs stand for them. #}
{% macro record_node(inputs, contents='inputs') %}
    {% if inputs %}
        {% call statement('record') %}
            delete from distrocast.meta.built_nodes
            where node_id = {{ as_literal(model.unique_id) }};
            insert into distrocast.meta.built_nodes
            select {{ as_literal(model.unique_id) }}, inputs, {{ contents }}
            from (select if({{ reads_only_parents() }}, '{{ inputs }}', uuid()::varchar) as inputs)
        {% endcall %}
    {% endif %}
{% endmacro %}

{% macro name_of(node) %}
    {{ return(node.get('identifier') or node.alias) }}
{% endmacro %}

{% macro as_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}
