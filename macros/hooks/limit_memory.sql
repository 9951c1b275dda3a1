{#
    Past its limit, DuckDB spills to disk. Each thread needs some room, and DuckDB's own
    default, 80% of the machine, is the most. warehouse/memory.py renders this macro too.
#}
{% macro limit_memory() %}
    {% set chosen = env_var('DISTROCAST_MEMORY', '') %}
    {% if chosen %}
        set memory_limit = '{{ chosen | replace("'", "''") }}'
    {% else %}
        set memory_limit = least(
            greatest(4, current_setting('threads') / 2) * 1e9,
            parse_formatted_bytes(current_setting('memory_limit'))
        )::bigint || 'B'
    {% endif %}
{% endmacro %}
