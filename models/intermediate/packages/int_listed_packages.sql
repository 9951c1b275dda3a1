with

binaries as (select * from {{ ref('int_binaries') }}),

sources as (select * from {{ ref('stg_raw__source_packages') }}),

table_rows as (select * from {{ ref('stg_raw__packages') }}),

snapshots as (select * from {{ ref('int_snapshots') }}),

places as (select * from {{ ref('int_release_places') }}),

versions as (select * from {{ ref('int_versions') }}),

-- dpkg's status file knows only the installed size.
sizes as (
    select
        release_index,
        package,
        coalesce(sum(size_bytes), sum(installed_size_bytes))::bigint
            as size_bytes
    from binaries
    group by release_index, package
),

claims as (
    select
        places.release_index,
        table_rows.package,
        table_rows.version,
        table_rows.size_bytes,
        table_rows.section,
        table_rows.maintainer,
        true as is_full_listing,
        places.is_borrowed,
        1 as precedence
    from table_rows
    inner join places on table_rows.release = places.release
    qualify rank() over (
            partition by places.release_index order by places.release_date desc
        ) = 1
    union all by name
    select
        snapshots.release_index,
        sources.package,
        sources.version,
        sources.section,
        sources.maintainer,
        2 as precedence
    from sources
    inner join snapshots
        on sources.load_id = snapshots.load_id
        and sources.snapshot = snapshots.snapshot
    union all by name
    select
        release_index,
        package,
        source_version as version,
        section,
        maintainer,
        component,
        is_full_listing,
        is_borrowed,
        if(is_full_listing, 3, 4) as precedence
    from binaries
),

ranked_claims as (
    select
        claims.*,
        row_number() over (
            partition by claims.release_index, claims.package
            order by
                claims.precedence asc, versions.version_order desc,
                claims.size_bytes desc, claims.component asc,
                claims.section asc, claims.maintainer asc
        ) as claim_rank
    from claims
    left join versions on claims.version = versions.version
),

-- Each fact comes from the best claim that has it.
merged as (
    select
        release_index,
        package,
        arg_min(version, claim_rank) as version,
        arg_min(size_bytes, claim_rank) as size_bytes,
        arg_min(section, claim_rank) as section,
        arg_min(maintainer, claim_rank) as maintainer,
        arg_min(component, claim_rank) as component,
        bool_or(is_full_listing) as is_in_full_listing,
        bool_and(is_borrowed) as is_borrowed
    from ranked_claims
    group by release_index, package
    -- Sources describes packages, but one with no binary is not in the release.
    having count(is_full_listing) > 0
)

select
    merged.* replace (
        coalesce(merged.size_bytes, sizes.size_bytes) as size_bytes
    )
from merged
left join sizes
    on merged.release_index = sizes.release_index
    and merged.package = sizes.package
