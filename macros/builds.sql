{% macro start_build() %}
    {% if execute %}
        {% do require_warehouse() %}
        {{ create_built_nodes() }}
        {% set models = graph.nodes.values()
            | selectattr('resource_type', 'in', ['model', 'seed'])
            | map(attribute='unique_id') | list %}
        {% set selected = models | select('in', selected_resources) | list %}
        {% if selected and flags.WHICH in ['build', 'run', 'seed'] %}
            insert into distrocast.meta.builds
            select
                '{{ invocation_id }}',
                coalesce(max(build_number), 0) + 1,
                {{ selected | length == models | length
                    and not invocation_args_dict.get('empty') }},
                false
            from distrocast.meta.builds
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro finish_build(results) %}
    {% set faults = results
        | rejectattr('status', 'in', ['success', 'pass', 'warn']) | list %}
    {% if execute and not faults and not invocation_args_dict.get('empty') %}
        update distrocast.meta.builds set is_finished = true
        where build_id = '{{ invocation_id }}'
    {% endif %}
{% endmacro %}

{% macro require_warehouse() %}
    {% if not adapter.get_relation('distrocast', 'meta', 'format') %}
        {% do exceptions.raise_compiler_error(
            'Nothing is loaded. Run `distrocast ingest demo` or another source first.'
        ) %}
    {% endif %}
    {% set version = run_query('select * from distrocast.meta.format')[0][0] %}
    {% if version != var('format_version') %}
        {% do exceptions.raise_compiler_error(
            'This warehouse has format version ' ~ version ~ '. Upgrade distrocast to open it.'
        ) %}
    {% endif %}
{% endmacro %}
