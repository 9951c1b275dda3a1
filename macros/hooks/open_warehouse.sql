{% macro open_warehouse() %}
    {% if execute %}
        {% if not adapter.get_relation('distrocast', 'meta', 'format') %}
            {% do exceptions.raise_compiler_error(
                'Nothing is loaded. Run `distrocast ingest demo` or another source first.'
            ) %}
        {% endif %}
        {% set version = run_query('select * from distrocast.meta.format')[0][0] %}
        {% if version > var('format_version') %}
            {% do exceptions.raise_compiler_error(
                'This warehouse has format version ' ~ version ~ '. Upgrade distrocast to open it.'
            ) %}
        {% elif version < var('format_version') %}
            {% do run_query('begin;' ~ migrate(version) ~ 'commit;') %}
        {% endif %}
    {% endif %}
{% endmacro %}
