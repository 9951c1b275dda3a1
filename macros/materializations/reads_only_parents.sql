{# Listed once for each run, as DuckDB's catalogue is too slow to read for each node. #}
{% macro list_known_names() %}
    create or replace table memory.main.known_names as
    select
        (select list(distinct lower(function_name)) from duckdb_functions() where internal)
            as built_in_functions,
        (
            select coalesce(list(lower(table_name)), []) from information_schema.tables
            where table_schema = 'main'
        ) as unqualified_tables
{% endmacro %}

{#
    SQL that is false if this node's query may read anything but its parents: a table without
    ref(), a file, the clock, chance, or a function that is not DuckDB's own.
#}
{% macro reads_only_parents() %}
    {% set parents = [] %}
    {% for parent in parent_nodes() %}
        {% do parents.append(as_literal((parent.schema ~ '.' ~ name_of(parent)) | lower)) %}
    {% endfor %}
    (
        with parts as (
            select
                lower(json_serialize_sql({{ as_literal(sql) }})) as tree,
                regexp_extract_all(tree, '"function_name":"([^"]*)"', 1) as functions,
                [
                    '.' || cte for cte in regexp_extract_all(tree, '"key":"([^"]*)"', 1)
                    if not list_contains(unqualified_tables, cte)
                ] as ctes,
                {# USING KEY reads a CTE as if from the schema `recurring`. #}
                [
                    concat(nullif(each.schema, 'recurring'), '.', each.name)
                    for each in regexp_extract_all(
                        tree, '(?:"schema_name":"([^"]*)",)?"table_name":"([^"]*)"',
                        ['schema', 'name']
                    )
                ] as tables,
                built_in_functions
            from memory.main.known_names
        )
        select
            list_has_all([{{ parents | join(', ') }}] || ctes, tables)
            and list_has_all(built_in_functions, functions)
            and not regexp_matches(tree, concat(
                '"error":true|"sample":\{|\["(current_\w+|localtime\w*)"\]|"function_name":"(',
                'now|today|age|ago|\w*current_\w+|transaction_timestamp|random|\w*uuid\w*|',
                'nextval|getenv|glob|query\w*|read_\w+|\w+_scan|duckdb_\w+|pragma_\w+)"'
            ))
        from parts
    )
{% endmacro %}
