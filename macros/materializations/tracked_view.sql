{# A view whose record lets the tables below it be reused, without its rows being read. #}
{% materialization tracked_view, default %}
    {% set relation = this.incorporate(type='view') %}
    {% set existing = load_cached_relation(this) %}

    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do run_hooks(pre_hooks) %}
    {% call statement('main') %}
        {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
        {{ create_view_as(relation, sql) }}
    {% endcall %}
    {% do persist_docs(relation, model) %}
    {% do run_hooks(post_hooks) %}
    {% set node = look_up_node() %}
    {% if not node.stored_contents %}
        {% do record_node(node.inputs) %}
    {% endif %}
    {% do adapter.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
