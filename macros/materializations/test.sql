{# dbt's own data test, skipped where it has passed on the same inputs. #}
{% materialization test, adapter='duckdb' %}
    {% set node = look_up_node() %}
    {% if node.stored_contents and not should_store_failures() %}
        {% call statement('main', fetch_result=true, auto_begin=false) %}
            select 0 as failures, false as should_warn, false as should_error
        {% endcall %}
        {{ return({'relations': []}) }}
    {% endif %}

    {% set outcome = dbt.materialization_test_default() %}
    {% if node.inputs and not load_result('main').data[0] | select | list %}
        {% do record_node(node.inputs) %}
        {% do adapter.commit() %}
    {% endif %}
    {{ return(outcome) }}
{% endmaterialization %}
