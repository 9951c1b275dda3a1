with

entries as (select * from {{ ref('stg_raw__changelog_entries') }}),

table_rows as (select * from {{ ref('stg_raw__uploads') }}),

commits as (select * from {{ ref('int_git_uploads') }}),

names as (select * from {{ ref('int_package_names') }}),

loads as (select * from {{ ref('stg_raw__loads') }}),

known_releases as (
    select * from {{ ref('int_known_releases') }}
    qualify row_number() over (partition by release order by distribution) = 1
),

-- After its release day, a system gets no more of its distribution's work.
systems as (
    select
        snapshots.load_id,
        snapshots.snapshot,
        if(
            snapshots.snapshot_date is null,
            date 'infinity',
            greatest(snapshots.snapshot_date, coverage.complete_until_date)
        ) as frozen_date
    from {{ ref('stg_raw__snapshots') }} as snapshots
    left join {{ ref('stg_raw__coverage') }} as coverage using (load_id)
    where not snapshots.is_full_listing
),

records as (
    select
        *,
        len(closed_bug_ids) as closed_bug_count,
        true as is_changelog_entry
    from entries
    union all by name
    select
        table_rows.* replace (
            coalesce(names.package, table_rows.package) as package
        ),
        false as is_changelog_entry
    from table_rows
    left join names on table_rows.package = names.spelling
    union all by name
    select
        commits.* replace (coalesce(names.package, commits.package) as package),
        false as is_changelog_entry
    from commits
    left join names on commits.package = names.spelling
    union all by name
    select
        *,
        len(closed_bug_ids) as closed_bug_count,
        false as is_changelog_entry
    from {{ ref('int_udd_uploads') }}
),

targeted as (
    select
        records.*,
        split_part(records.suites[1], '-', 1) as series,
        -- As in 1.0-1+deb12u1, or the backport 1.0-1~bpo12+1.
        regexp_extract(records.version, '[+~](?:deb|bpo)(\d+)[u+]\d', 1)
            as debian_version,
        list_has_any(records.suites, [
            'unstable', 'sid', 'experimental', 'frozen', 'testing',
            'testing-proposed-updates', 'testing-security'
        ]) is true as is_for_development
    from records
),

judged as (
    select
        targeted.*,
        loads.loaded_at,
        systems.load_id is not null as is_from_system,
        (
            targeted.uploaded_at >= patched.release_date
            or not targeted.is_for_development and coalesce(
                targeted.uploaded_at >= target.release_date,
                targeted.series in ('stable', 'oldstable')
                or targeted.suites[1] ~ '-(security|updates|backports)'
            )
        ) is true as is_stable_update,
        -- Ubuntu takes packages from Debian, but Debian none from Ubuntu.
        (
            targeted.is_for_development
            or patched.release is not null
            or target.distribution in ('debian', loads.distribution)
            or targeted.series in (loads.distribution, systems.snapshot)
        ) and (
            is_stable_update
            or (targeted.uploaded_at < systems.frozen_date) is not false
        ) as is_for_distribution
    from targeted
    inner join loads on targeted.load_id = loads.load_id
    left join systems on targeted.load_id = systems.load_id
    left join known_releases as target on targeted.series = target.release
    left join known_releases as patched
        on targeted.debian_version = patched.debian_version
),

-- Entries are newest first, so all above this line were added by a vendor.
distribution_tops as (
    select
        load_id,
        file_name,
        package,
        min(line_number) as line_number
    from judged
    where is_from_system and is_for_distribution
    group by load_id, file_name, package
)

select
    judged.* exclude (
        suites, series, debian_version, is_for_development, is_for_distribution,
        is_from_system, loaded_at
    ),
    judged.is_from_system
    and (judged.line_number >= tops.line_number) is not true
    -- Of a distribution whose suites are all unknown, nothing can be told.
    and exists (from distribution_tops) as is_from_vendor,
    -- A day's grace for a clock in the wrong zone.
    (judged.uploaded_at > judged.loaded_at + to_days(1)) is true as is_in_future
from judged
left join distribution_tops as tops using (load_id, file_name, package)
