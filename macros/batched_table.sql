{#
    A table that is built a few cutoffs at a time, which bounds its memory. The model marks its
    inputs with in_batch(), and each of its rows must belong to one cutoff. `batched_by` in
    its meta names another whole-number column of an intermediate model to go by.
#}
{% materialization batched_table, default %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}

    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do run_hooks(pre_hooks) %}
    {% set batches = batch_ranges() %}
    {% call statement('main') %}
        {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
        {% for batch in batches %}
            set variable batch = {{ batch }};
            {% if loop.first %}
                {{ create_table_as(false, relation, sql) }}
            {% else %}
                insert into {{ relation }} ({{ sql }}
                );
            {% endif %}
        {% endfor %}
        reset variable batch;
    {% endcall %}
    {% do persist_docs(relation, model) %}
    {% do run_hooks(post_hooks) %}
    {% do adapter.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}

{# The lowest and highest key of each batch. #}
{% macro batch_ranges() %}
    {% set table, key = config.meta_get('batched_by', 'int_cutoffs.cutoff_index').split('.') %}
    {% set batches = run_query("
        with sizes as (
            select sum(estimated_size) // " ~ var('rows_per_batch') ~ " as batch_count
            from duckdb_tables() where schema_name = 'raw'
        )
        select [min(key), max(key)]::varchar
        from (
            select key, ntile(1 + batch_count::integer) over (order by key) as n
            from (select distinct " ~ key ~ " as key from distrocast.intermediate." ~ table ~ "), sizes
        )
        group by n order by n
    ").columns[0].values() %}
    {{ return(batches or ['null']) }}
{% endmacro %}
