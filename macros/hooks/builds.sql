{#
    The warehouse is current if the loads, the project's files and the vars are those of the last
    whole build, and of every dbt run that has replaced a model since. These hooks keep the record
    in meta.builds, and warehouse/builds.py reads it.
#}

{% macro start_build() %}
    {% set models = graph.nodes.values()
        | selectattr('resource_type', 'in', ['model', 'seed']) | list if execute else [] %}
    {% set selected = models | selectattr('unique_id', 'in', selected_resources) | list %}
    {% if selected and flags.WHICH in ['build', 'run', 'seed'] %}
        {% set is_whole = selected | length == models | length %}
        {% set directory = as_literal(
            models | selectattr('resource_type', 'eq', 'seed')
            | map(attribute='root_path') | first
        ) %}
        {% set variables = dict(invocation_args_dict.get('vars', {}), parsed_from=none) %}
        {% do variables.pop('parsed_from') %}
        {# YAML reads a day without quotes as a date, which JSON cannot hold. #}
        {% for name, value in variables.items() if value.isoformat is defined %}
            {% do variables.update({name: value.isoformat()}) %}
        {% endfor %}

        {# Run here, because dbt would go on to build after a hook whose own SQL failed. #}
        {% call statement('start_build', auto_begin=false) %}
            {{ create_build_macros() }}
            {{ track_relations(selected, models) }}
            delete from distrocast.meta.builds where {{ is_whole }};
            insert into distrocast.meta.builds by name
            select *, left(md5(concat(files_hash, vars, load_times::varchar)), 16)
                as fingerprint
            from (
                select
                    '{{ invocation_id }}' as build_id,
                    {{ directory }} as project_directory,
                    distrocast.meta.files_hash({{ directory }}) as files_hash,
                    {{ as_literal(tojson(variables, sort_keys=true)) }} as vars,
                    distrocast.meta.load_times() as load_times,
                    {{ is_whole }} as is_whole,
                    false as is_finished
            )
        {% endcall %}
    {% endif %}
{% endmacro %}

{% macro finish_build(results) %}
    {% set faults = results
        | rejectattr('status', 'in', ['success', 'pass', 'warn', 'no-op']) | list %}
    {% if execute and not faults and not invocation_args_dict.get('empty') %}
        update distrocast.meta.builds set is_finished = true
        where build_id = '{{ invocation_id }}'
    {% endif %}
{% endmacro %}

{# Stored in the warehouse, so that a command can tell what has changed without starting dbt. #}
{% macro create_build_macros() %}
    create or replace macro distrocast.meta.files_hash(directory) as (
        select md5(string_agg(md5(filename[length(directory) + 1:]) || md5(content), '' order by filename))
        from read_blob([
            regexp_replace(directory, '[[*?]', '[\0]', 'g') || '/' || pattern
            for pattern in [
                'dbt_project.yml', 'macros/**/*', 'models/**/*', 'seeds/**/*', 'tests/dbt/**/*'
            ]
        ])
        -- An editor's lock and backup files are not part of the project.
        where regexp_matches(parse_filename(filename), '^[^.~#].*\.(sql|py|ya?ml|md|csv)$')
    );
    create or replace macro distrocast.meta.load_times() as (
        select coalesce(list(loaded_at order by loaded_at), []) from (
            select loaded_at from distrocast.raw.loads
            union all
            -- A build is not outdated by what its own seeds stored. Its files_hash covers that.
            select changed_at from distrocast.people.changes
            anti join distrocast.meta.builds using (build_id)
        )
    );
{% endmacro %}

{# Drops what a deleted model left behind. A table that dbt did not make is never touched. #}
{% macro track_relations(selected, models) %}
    {% set names = models | map(attribute='relation_name') | list %}
    {% for (name,) in run_query('select relation_name from distrocast.meta.relations') %}
        {% if name not in names %}
            {% set relation = adapter.get_relation(*name.strip('"').split('"."')) %}
            {% if relation %}drop {{ relation.type }} if exists {{ relation }};{% endif %}
            delete from distrocast.meta.relations where relation_name = {{ as_literal(name) }};
        {% endif %}
    {% endfor %}
    insert or ignore into distrocast.meta.relations
    select unnest([
        {% for model in selected if model.relation_name %}
            {{ as_literal(model.relation_name) }},
        {% endfor %}
    ]);
{% endmacro %}

{% macro as_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}
