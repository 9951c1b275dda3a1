with

binaries as (select * from {{ ref('int_binaries') }}),

sources as (select * from {{ ref('stg_raw__source_packages') }}),

versions as (select * from {{ ref('int_versions') }}),

ranked_binaries as (
    select
        binaries.*,
        row_number() over (
            partition by binaries.snapshot_index, binaries.package
            order by
                versions.version_order desc, binaries.component asc,
                binaries.section asc, binaries.maintainer asc
        ) as place
    from binaries
    left join versions on binaries.source_version = versions.version
),

from_binaries as (
    select
        snapshot_index,
        load_id,
        snapshot,
        package,
        arg_min(source_version, place) as version,
        arg_min(maintainer, place) as maintainer,
        arg_min(component, place) as component,
        -- dpkg's status file knows only the installed size.
        coalesce(sum(size_bytes), sum(installed_size_bytes))::bigint
            as size_bytes
    from ranked_binaries
    group by snapshot_index, load_id, snapshot, package
),

-- That of the binary with the source's name. Else the one that most of its
-- binaries are in, less those that any program may have, such as documentation.
sections as (
    select
        snapshot_index,
        package,
        section
    from binaries
    where section is not null
    group by snapshot_index, package, section
    qualify row_number() over (
            partition by snapshot_index, package
            order by
                bool_or(binary_name = package) desc,
                list_position([
                    'libdevel', 'introspection', 'localization', 'doc',
                    'oldlibs', 'debian-installer', 'debug'
                ], split_part(section, '/', -1)) asc nulls first,
                count(*) desc,
                sum(coalesce(size_bytes, installed_size_bytes)) desc,
                section asc
        ) = 1
),

newest_sources as (
    select sources.*
    from sources
    left join versions using (version)
    qualify row_number() over (
            partition by sources.load_id, sources.snapshot, sources.package
            order by
                versions.version_order desc, sources.section asc,
                sources.maintainer asc
        ) = 1
)

-- Sources describes packages, but one with no binary is not in the release.
select
    from_binaries.* replace (
        coalesce(newest_sources.version, from_binaries.version) as version,
        coalesce(newest_sources.maintainer, from_binaries.maintainer)
            as maintainer
    ),
    coalesce(newest_sources.section, sections.section) as section
from from_binaries
left join newest_sources using (load_id, snapshot, package)
left join sections using (snapshot_index, package)
