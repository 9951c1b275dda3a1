{#
    Brings a warehouse from an older format to the one in warehouse/schema.sql. Whichever of dbt
    and warehouse/connection.py writes to it first runs this, in one transaction.
#}
{% macro migrate(version) %}
    {% if version < 2 %}
        create or replace table distrocast.meta.builds (
            build_id varchar not null,
            project_directory varchar not null,
            files_hash varchar not null,
            vars varchar not null,
            load_times timestamp[] not null,
            fingerprint varchar not null,
            is_whole boolean not null,
            is_finished boolean not null
        );

        create table distrocast.meta.relations (relation_name varchar primary key);
        create table if not exists distrocast.meta.built_nodes (node_id varchar);
        insert into distrocast.meta.relations
        select format('"distrocast"."{}"."{}"', table_schema, table_name)
        from information_schema.tables
        semi join distrocast.meta.built_nodes on node_id = 'model.distrocast.' || table_name
        where table_schema in ('staging', 'intermediate', 'marts', 'features', 'training', 'reports');
        drop table distrocast.meta.built_nodes;

        alter table distrocast.raw.loads add column covers_all boolean;
        alter table distrocast.raw.coverage alter complete_until_date drop not null;
        alter table distrocast.raw.coverage add column infers_start boolean;
        alter table distrocast.raw.snapshots alter snapshot_date drop not null;
        alter table distrocast.raw.changelog_entries add column cve_ids varchar[];
    {% endif %}
    update distrocast.meta.format set format_version = 2;
{% endmacro %}
