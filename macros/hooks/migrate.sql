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

        create table distrocast.raw.osv_records (
            load_id varchar not null,
            file_name varchar not null,
            line_number bigint not null,
            record_id varchar not null,
            alias_ids varchar[] not null,
            upstream_ids varchar[] not null,
            related_ids varchar[] not null,
            published_at timestamp,
            is_withdrawn boolean not null,
            severity varchar,
            packages varchar[] not null,
            ecosystems varchar[] not null
        );

        create table distrocast.raw.udd_bugs (
            load_id varchar not null,
            file_name varchar not null,
            line_number bigint not null,
            bug_id bigint,
            filed_against varchar,
            sources varchar,
            created_at timestamp,
            severity varchar,
            status varchar
        );

        create table distrocast.raw.udd_merges (
            load_id varchar not null,
            file_name varchar not null,
            line_number bigint not null,
            bug_id bigint,
            other_bug_id bigint
        );

        create table distrocast.raw.udd_uploads (
            load_id varchar not null,
            file_name varchar not null,
            line_number bigint not null,
            package varchar,
            version varchar,
            uploaded_at timestamp,
            distributions varchar,
            changed_by varchar,
            changed_by_name varchar,
            changed_by_email varchar,
            signed_by_name varchar,
            signed_by_email varchar,
            is_nmu boolean
        );

        create table distrocast.raw.udd_closes (
            load_id varchar not null,
            file_name varchar not null,
            line_number bigint not null,
            package varchar,
            version varchar,
            bug_id bigint
        );

        create table distrocast.raw.udd_requests (
            load_id varchar not null,
            file_name varchar not null,
            line_number bigint not null,
            package varchar,
            request_type varchar,
            bug_id bigint,
            opened_at timestamp
        );

        create table distrocast.raw.udd_installs (
            load_id varchar not null,
            file_name varchar not null,
            line_number bigint not null,
            package varchar,
            install_count bigint
        );

        create table distrocast.raw.git_repositories (
            load_id varchar not null,
            tip_id varchar not null,
            layout varchar not null,
            has_sections boolean not null,
            linked_pattern varchar,
            commit_url varchar,
            tree_url varchar,
            fingerprint varchar not null
        );

        create table distrocast.raw.git_commits (
            load_id varchar not null,
            commit_id varchar not null,
            parent_ids varchar[] not null,
            author varchar not null,
            authored_seconds bigint,
            committer varchar not null,
            committed_seconds bigint,
            subject varchar not null,
            co_authors varchar[] not null,
            ticket_ids varchar[] not null,
            cve_ids varchar[] not null,
            is_unread boolean not null
        );

        create table distrocast.raw.git_landings (
            load_id varchar not null,
            commit_id varchar not null,
            commit_number bigint not null,
            landed_seconds bigint not null
        );

        create table distrocast.raw.git_mailmap (
            load_id varchar not null,
            signature varchar not null,
            mapped_signature varchar not null
        );

        create table distrocast.raw.git_changes (
            load_id varchar not null,
            commit_id varchar not null,
            folder varchar not null,
            old_id varchar,
            new_id varchar,
            other_file_count bigint not null,
            file_ids varchar[] not null
        );

        create table distrocast.raw.git_snapshots (
            load_id varchar not null,
            release varchar not null,
            commit_id varchar not null
        );

        create table distrocast.raw.git_folders (
            load_id varchar not null,
            commit_id varchar not null,
            folder varchar not null,
            recipe_id varchar,
            link_target varchar
        );

        create table distrocast.raw.git_recipes (
            load_id varchar not null,
            recipe_id varchar not null,
            version varchar,
            revision varchar,
            maintainer varchar,
            homepage varchar,
            body_checksum bigint not null
        );

        create table distrocast.raw.git_relations (
            load_id varchar not null,
            recipe_id varchar not null,
            subpackages varchar[] not null,
            provides varchar[] not null,
            depends varchar[] not null,
            build_depends varchar[] not null,
            optional_depends varchar[] not null,
            unread_count bigint not null
        );

        create schema distrocast.history;
        create table distrocast.history.forecasts (
            as_of_date date not null,
            package varchar not null,
            rank integer,
            score double,
            bug_signal varchar,
            expected_bugs double,
            baseline_bugs double,
            no_upload_probability double,
            neglect_probability double,
            orphan_probability double,
            is_orphaned boolean,
            maintainer_silent_days integer,
            transitive_dependent_count bigint,
            last_uploaded_at timestamp,
            developer_hash varchar,
            baseline_developer_hash varchar
        );

        drop view if exists distrocast.reports.rpt_attention_parts;
        drop table if exists distrocast.ml.attention_parts;

        {{ move_people_out_of_seeds() }}
        {{ date_loads_anew() }}
    {% endif %}
    update distrocast.meta.format set format_version = 2;
{% endmacro %}

{# Format 1 had them only in the seeds' tables, which exist once the warehouse has been built. #}
{% macro move_people_out_of_seeds() %}
    create schema distrocast.people;
    create table distrocast.people.changes (changed_at timestamp not null, build_id varchar);
    create table distrocast.people.opt_outs (
        name varchar, email varchar, reason varchar, origin varchar not null
    );
    create table distrocast.people.aliases (
        name varchar, email varchar, developer varchar not null, reason varchar,
        origin varchar not null
    );
    create table distrocast.people.signer_rules (
        field varchar not null, pattern varchar not null, verdict varchar not null, reason varchar,
        origin varchar not null
    );

    create schema if not exists distrocast.seeds;
    {% for seed, table, is_kept in [
        ('developer_opt_outs', 'opt_outs', 'coalesce(name, email) is not null'),
        ('developer_aliases', 'aliases', 'coalesce(name, email) is not null and developer is not null'),
        ('signer_rules', 'signer_rules', "try(regexp_matches('', pattern)) is not null and field || verdict is not null"),
    ] %}
        create table if not exists distrocast.seeds.{{ seed }} as
        select * exclude (origin) from distrocast.people.{{ table }};
        insert into distrocast.people.{{ table }} by name
        select distinct
            columns('^(name|email|developer|field|pattern|verdict|reason)$'), 'format 1' as origin
        from distrocast.seeds.{{ seed }} where {{ is_kept }};
        -- dbt has already listed the tables, and would trip over one that was made here.
        drop table distrocast.seeds.{{ seed }};
    {% endfor %}
    -- The rules that came with distrocast, which has newer ones now.
    delete from distrocast.people.signer_rules
    where left(md5(field || pattern || verdict), 8) in (
        '1d6e6070', '2e306255', '376500c3', '4078c12b', '5eb40c6f', '6de44c14', '73c43036',
        'c7fc5072', 'cc981dd1', 'cde34fea', 'd55ee733', 'eb04444a', 'fcb31011'
    );
{% endmacro %}

{#
    Format 1 ended a load on the day after its newest row, be that a stable update or a mistyped
    year. Such ends are now left to the build. One that the user gave is kept.
#}
{% macro date_loads_anew() %}
    update distrocast.raw.coverage set
        infers_start = true,
        complete_until_date = nullif(complete_until_date, (
            select max(happened_at)::date + 1 from (
                select load_id, 'bugs' as subject, created_at as happened_at from distrocast.raw.bugs
                union all
                select load_id, 'uploads', uploaded_at from distrocast.raw.uploads
            ) as events
            where events.load_id = coverage.load_id and events.subject = coverage.subject
                and happened_at <= loads.loaded_at
        ))
    from distrocast.raw.loads
    where coverage.load_id = loads.load_id and loads.source = 'tables';

    -- Format 1 did not record which Debian a system was, but its stable updates show it.
    create temp table systems as
    with updates as (
        select load_id, package, try_cast(regexp_extract(version, '[+~]deb(\d+)u\d', 1) as integer) as number
        from distrocast.raw.binaries
        -- Unstable keeps some packages of the release that it was upgraded from, but not this one.
        qualify package = 'base-files' or not bool_or(package = 'base-files') over (partition by load_id)
    )
    select load_id, snapshot_date, release, release_date::date as release_date
    from distrocast.raw.snapshots
    left join (select load_id, max(number) as number from updates group by load_id) using (load_id)
    left join (values
        (7, 'wheezy', '2013-05-04'), (8, 'jessie', '2015-04-26'), (9, 'stretch', '2017-06-17'),
        (10, 'buster', '2019-07-06'), (11, 'bullseye', '2021-08-14'), (12, 'bookworm', '2023-06-10'),
        (13, 'trixie', '2025-08-09')
    ) as releases (number, release, release_date) using (number)
    where snapshot = 'installed' and not is_full_listing;

    update distrocast.raw.coverage set complete_until_date = systems.release_date
    from systems
    where coverage.load_id = systems.load_id and complete_until_date = systems.snapshot_date;
    update distrocast.raw.snapshots
    set snapshot_date = systems.release_date, snapshot = coalesce(systems.release, snapshot)
    from systems where snapshots.load_id = systems.load_id;
    update distrocast.raw.binaries set snapshot = coalesce(systems.release, snapshot)
    from systems where binaries.load_id = systems.load_id;
    drop table systems;
{% endmacro %}
