-- The stored format: everything that dbt cannot rebuild. A change here needs a
-- new FORMAT_VERSION and a migration. Timestamps are UTC. Rows that come from
-- a file say where: line_number is the row in a table and the entry in JSON.
create schema meta;
create schema raw;

create table meta.format (format_version integer not null);

-- The dbt runs that replaced models, from the last whole one on, and what each
-- was built from. dbt's hooks write it.
create table meta.builds (
    build_id varchar not null,
    project_directory varchar not null,
    files_hash varchar not null,
    -- As JSON: those that were given to dbt. The defaults are among the files.
    vars varchar not null,
    load_times timestamp[] not null,
    -- A hash of the last three.
    fingerprint varchar not null,
    -- Whether it left no model out of date.
    is_whole boolean not null,
    is_finished boolean not null
);

-- The tables and views that dbt made, so that it can drop a deleted model's.
create table meta.relations (relation_name varchar primary key);

create table raw.loads (
    load_id varchar not null,
    source varchar not null,
    location varchar not null,
    distribution varchar,
    -- The calendar that the load asks for: a distribution, or 'half_years'.
    calendar varchar,
    is_simulated boolean not null,
    loaded_at timestamp not null,
    -- Whether it speaks for every package of the collection, and not only for
    -- those that it lists or names. Null leaves that to the kind of source.
    covers_all boolean
);

create table raw.files (
    load_id varchar not null,
    file_name varchar not null,
    size_bytes bigint not null,
    sha256 varchar not null
);

-- The spans in which a load misses nothing of a subject: 'bugs' or 'uploads'.
-- They neither overlap nor touch. A changelog speaks only for its own package.
create table raw.coverage (
    load_id varchar not null,
    subject varchar not null,
    -- Null means from the beginning.
    complete_from_date date,
    -- The first day that is not covered. Null where the rows must show it.
    complete_until_date date,
    -- Whether the rows must show the first day too.
    infers_start boolean
);

create table raw.rejects (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint,
    package varchar,
    reason varchar not null,
    detail varchar
);

create table raw.releases (
    load_id varchar not null,
    release varchar not null,
    release_date date not null,
    is_lts boolean
);

-- The user's additions and corrections to the calendar seed.
create table raw.calendar (
    load_id varchar not null,
    distribution varchar not null,
    release varchar not null,
    release_date date not null,
    is_lts boolean not null
);

-- One list of binaries: a release's indices, or a system's dpkg status.
create table raw.snapshots (
    load_id varchar not null,
    snapshot varchar not null,
    -- Null for a system that is no release, which its newest upload dates.
    snapshot_date date,
    -- False for a system, which lists only what is installed.
    is_full_listing boolean not null
);

create table raw.binaries (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    snapshot varchar not null,
    component varchar,
    binary_name varchar not null,
    version varchar not null,
    architecture varchar,
    package varchar not null,
    source_version varchar not null,
    size_bytes bigint,
    installed_size_kib bigint,
    section varchar,
    maintainer varchar,
    depends varchar,
    pre_depends varchar,
    provides varchar
);

create table raw.source_packages (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    snapshot varchar not null,
    component varchar,
    package varchar not null,
    version varchar not null,
    section varchar,
    maintainer varchar,
    uploaders varchar,
    directory varchar,
    is_extra_source_only boolean not null
);

create table raw.changelogs (
    load_id varchar not null,
    file_name varchar not null,
    package varchar not null,
    is_trimmed boolean not null
);

create table raw.changelog_entries (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    -- The source that the file belongs to; a renamed one's headers differ.
    package varchar not null,
    header_package varchar not null,
    version varchar not null,
    distributions varchar not null,
    urgency varchar,
    signer_name varchar,
    signer_email varchar,
    date_text varchar,
    uploaded_at timestamp,
    co_authors varchar[] not null,
    launchpad_bug_ids varchar[] not null,
    debian_bug_ids varchar[] not null,
    cve_ids varchar[]
);

create table raw.bugs (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    bug_id varchar not null,
    package varchar,
    created_at timestamp not null,
    importance varchar,
    status varchar,
    title varchar,
    url varchar
);

-- When each file of bugs was fetched from Launchpad.
create table raw.bug_fetches (
    load_id varchar not null,
    file_name varchar not null,
    -- The start of the pass that the file belongs to.
    fetched_at timestamp not null,
    -- Such a pass lists every task of each bug that changed.
    is_refresh boolean not null
);

-- In this table and the next, the release '' is the day on which the load ends.
create table raw.packages (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    release varchar not null,
    package varchar not null,
    version varchar,
    size_bytes bigint,
    section varchar,
    maintainer varchar
);

create table raw.dependencies (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    release varchar not null,
    package varchar not null,
    depends_on varchar not null
);

create table raw.developers (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    release varchar not null,
    package varchar not null,
    developer varchar not null
);

create table raw.uploads (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    package varchar not null,
    uploaded_at timestamp not null,
    developer varchar not null,
    email varchar,
    version varchar,
    urgency varchar,
    closed_bug_count bigint
);

create table raw.osv_records (
    load_id varchar not null,
    file_name varchar not null,
    -- The record's place in its file.
    line_number bigint not null,
    record_id varchar not null,
    alias_ids varchar[] not null,
    upstream_ids varchar[] not null,
    related_ids varchar[] not null,
    published_at timestamp,
    is_withdrawn boolean not null,
    severity varchar,
    packages varchar[] not null,
    -- Without the release: Debian, not Debian:12.
    ecosystems varchar[] not null
);

-- The udd_ tables are copies from the Ultimate Debian Database. A
-- value is null if UDD lacks it, or its column.
create table raw.udd_bugs (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    bug_id bigint,
    -- Both are comma lists: what it was filed against, and their sources today.
    filed_against varchar,
    sources varchar,
    created_at timestamp,
    severity varchar,
    status varchar
);

create table raw.udd_merges (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    bug_id bigint,
    other_bug_id bigint
);

create table raw.udd_uploads (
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

create table raw.udd_closes (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    package varchar,
    version varchar,
    bug_id bigint
);

create table raw.udd_requests (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    package varchar,
    request_type varchar,
    bug_id bigint,
    opened_at timestamp
);

create table raw.udd_installs (
    load_id varchar not null,
    file_name varchar not null,
    line_number bigint not null,
    package varchar,
    install_count bigint
);

create table raw.git_repositories (
    load_id varchar not null,
    tip_id varchar not null,
    layout varchar not null,
    has_sections boolean not null,
    -- Matches the build dependencies that the package then needs at run time.
    linked_pattern varchar,
    -- On a known forge, what comes before a commit's id in a link to it, and
    -- in a link to its folders.
    commit_url varchar,
    tree_url varchar,
    -- A later load keeps the rows of this one only if it has the same.
    fingerprint varchar not null
);

-- People are written `Name <address>`, and times in seconds since 1970.
create table raw.git_commits (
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
    -- Whether a missing tree hides its changes.
    is_unread boolean not null
);

create table raw.git_landings (
    load_id varchar not null,
    commit_id varchar not null,
    -- In the order of landing, with parents before their children.
    commit_number bigint not null,
    landed_seconds bigint not null
);

create table raw.git_mailmap (
    load_id varchar not null,
    signature varchar not null,
    mapped_signature varchar not null
);

create table raw.git_changes (
    load_id varchar not null,
    commit_id varchar not null,
    folder varchar not null,
    -- Of the recipe, or of the folder where the layout has none. Null for the
    -- side that lacks it, and on both sides if it is unchanged.
    old_id varchar,
    new_id varchar,
    other_file_count bigint not null,
    -- The first few of the other files that were added or deleted.
    file_ids varchar[] not null
);

-- The commit that a half-year began at. The release '' is the tip.
create table raw.git_snapshots (
    load_id varchar not null,
    release varchar not null,
    commit_id varchar not null
);

create table raw.git_folders (
    load_id varchar not null,
    commit_id varchar not null,
    folder varchar not null,
    recipe_id varchar,
    -- For a link, which is a subpackage: the package that it points to.
    link_target varchar
);

create table raw.git_recipes (
    load_id varchar not null,
    recipe_id varchar not null,
    version varchar,
    revision varchar,
    maintainer varchar,
    homepage varchar,
    -- Of all but the lines with the revision and the maintainer.
    body_checksum bigint not null
);

-- Only for the recipes in raw.git_folders.
create table raw.git_relations (
    load_id varchar not null,
    recipe_id varchar not null,
    subpackages varchar[] not null,
    provides varchar[] not null,
    depends varchar[] not null,
    build_depends varchar[] not null,
    optional_depends varchar[] not null,
    -- Dependencies that only running the recipe would spell out.
    unread_count bigint not null
);

-- What the user has said about people. No load touches it. A row's origin is
-- 'command', 'format 1', or the directory of the project whose seed holds it.
create schema people;

create table people.opt_outs (
    name varchar,
    email varchar,
    reason varchar,
    origin varchar not null
);

create table people.aliases (
    name varchar,
    email varchar,
    developer varchar not null,
    reason varchar,
    origin varchar not null
);

create table people.signer_rules (
    field varchar not null,
    pattern varchar not null,
    verdict varchar not null,
    reason varchar,
    origin varchar not null
);

-- When those three changed, and in which dbt run if a seed changed them.
create table people.changes (changed_at timestamp not null, build_id varchar);

-- Past forecasts, one for each day. No load or build can make them again. People
-- are stored as hashes of their names, so that none is named after opting out.
create schema history;

create table history.forecasts (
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
