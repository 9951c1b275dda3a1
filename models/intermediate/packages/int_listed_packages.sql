with

listings as (select * from {{ ref('int_listings') }}),

snapshot_packages as (select * from {{ ref('int_snapshot_packages') }}),

table_rows as (select * from {{ ref('int_table_packages') }}),

versions as (select * from {{ ref('int_versions') }}),

entries as (
    select * from {{ ref('int_upload_records') }}
    where is_changelog_entry
),

ranked_rows as (
    select
        table_rows.*,
        row_number() over (
            partition by table_rows.listing_id, table_rows.package
            order by
                versions.version_order desc, table_rows.size_bytes desc,
                table_rows.section asc, table_rows.maintainer asc
        ) as place
    from table_rows
    left join versions using (version)
),

indexed as (
    select
        listings.listing_id,
        listings.listed_date,
        snapshot_packages.* exclude (load_id, snapshot)
    from snapshot_packages
    inner join listings
        on snapshot_packages.load_id = listings.load_id
        and snapshot_packages.snapshot = listings.listing
),

-- A stable suite lists its latest point release. Such a version's changelog
-- shows which one the release had on its own day.
updated as (
    select
        indexed.listing_id,
        indexed.package,
        arg_min(earlier.version, earlier.line_number) as version
    from indexed
    inner join entries as updates using (package, version)
    left join entries as earlier
        on updates.load_id = earlier.load_id
        and updates.file_name = earlier.file_name
        and updates.package = earlier.package
        and updates.line_number < earlier.line_number
        and indexed.listed_date > earlier.uploaded_at
    where
        (updates.is_stable_update or updates.is_from_vendor)
        and updates.uploaded_at >= indexed.listed_date
    group by indexed.listing_id, indexed.package
),

listed as (
    select
        indexed.* exclude (listed_date) replace (
            case
                when updated.package is not null then updated.version
                -- With no changelog to date it, it may be of any day.
                when
                    indexed.version ~ '[+~]deb\d+u\d+$'
                    and not exists (
                        select 1 from entries
                        where
                            entries.package = indexed.package
                            and entries.version = indexed.version
                    )
                    then null
                else indexed.version
            end as version
        )
    from indexed
    left join updated using (listing_id, package)
    union all by name
    -- Each fact comes from the best row that has it.
    select
        listing_id,
        package,
        arg_min(version, place) as version,
        arg_min(size_bytes, place) as size_bytes,
        arg_min(section, place) as section,
        arg_min(maintainer, place) as maintainer
    from ranked_rows
    group by listing_id, package
)

select * from listed
inner join listings using (listing_id)
