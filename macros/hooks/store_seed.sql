{# Keyed by the project's directory, so that a build from another copy withdraws nothing. #}
{% macro store_seed(table) %}
    {% if execute and not invocation_args_dict.get('empty') %}
        {% set stored = 'distrocast.people.' ~ table %}
        {% set origin = as_literal(model.root_path) %}
        {% set cells %}
            nullif(trim(columns({{ model.config.column_types | list }})), '')
        {% endset %}
        {% set seed_rows = 'select distinct ' ~ cells ~ ' from ' ~ this %}
        {% set stored_rows = 'select ' ~ cells ~ ' from ' ~ stored ~ ' where origin = ' ~ origin %}

        {% for (row_number, fault) in run_query(
            'select row_number, ' ~ people_row_fault(table) ~ ' as fault '
            ~ 'from (select row_number() over () + 1 as row_number, '
            ~ cells ~ ' from ' ~ this ~ ') where fault is not null order by row_number limit 1'
        ) %}
            {% do exceptions.raise_compiler_error(
                model.original_file_path ~ ', row ' ~ row_number ~ ': ' ~ fault ~ '.'
            ) %}
        {% endfor %}

        insert into distrocast.people.changes
        select timezone('UTC', now()), '{{ invocation_id }}'
        where exists ({{ seed_rows }} except {{ stored_rows }})
            or exists ({{ stored_rows }} except {{ seed_rows }});
        delete from {{ stored }} where origin = {{ origin }};
        -- Format 1 did not record whose seed a row came from.
        delete from {{ stored }} as migrated
        where origin = 'format 1' and exists (
            select 1 from ({{ seed_rows }}) as seed
            where true {% for column in model.config.column_types %}
                and seed.{{ column }} is not distinct from migrated.{{ column }}
            {% endfor %}
        );
        insert into {{ stored }} by name select *, {{ origin }} as origin from ({{ seed_rows }})
    {% endif %}
{% endmacro %}
