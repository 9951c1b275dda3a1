with

present as (select * from {{ ref('dim_present') }}),

packages as (select * from {{ ref('rpt_packages') }}),

installs as (select * from {{ ref('fct_installs') }}),

states as (
    select * from {{ ref('int_package_states') }}
    where status = 'present'
),

risks as (
    select * from {{ ref('default_risk_features') }}
    semi join present using (cutoff_index)
),

developers as (select * from {{ ref('rpt_developers') }}),

-- A field's name and its address may sign apart. Either shows a sign of life.
sightings as (
    select
        matches.maintainer,
        bool_or(developers.is_active) as is_active,
        max(developers.last_seen_date) as last_seen_date
    from {{ ref('int_maintainer_signatures') }} as matches
    inner join {{ ref('int_signers') }} using (signature_id)
    inner join developers using (developer)
    group by matches.maintainer
),

maintainers as (
    select
        sightings.*,
        developers.developer,
        developers.is_opted_out
    from {{ ref('int_maintainers') }}
    inner join developers using (developer)
    inner join sightings using (maintainer)
),

requests as (
    select
        package,
        list(kind) as request_kinds
    from {{ ref('fct_help_requests') }}
    group by package
),

-- The Maintainer field changes only with the first upload after an orphaning.
upkeep as (
    select
        states.package,
        requests.request_kinds,
        if(
            list_contains(requests.request_kinds, 'orphaned'),
            true,
            risks.is_orphaned
        ) as is_orphaned
    from states
    left join risks using (package)
    left join requests using (package)
),

held as (select * from {{ ref('int_cutoff_maintainers') }}),

-- Taking a package over shows that a maintainer is there, even if they sign
-- their uploads with another name. It happened after the earlier listing.
takeovers as (
    select
        later.maintainer_key,
        max(earlier.listed_date) as takeover_date
    from held as later
    inner join held as earlier
        on later.package = earlier.package
        and later.cutoff_index - 1 = earlier.cutoff_index
    inner join present on later.as_of_date <= present.as_of_date
    where
        later.maintainer != earlier.maintainer
        and later.maintainer_key is distinct from earlier.maintainer_key
    group by later.maintainer_key
),

signs_of_life as (
    select
        held.package,
        takeovers.takeover_date
    from held
    semi join present using (cutoff_index)
    inner join takeovers using (maintainer_key)
),

stable_updates as (
    select
        uploads.package,
        max(uploads.uploaded_at)::date as last_update_date
    from {{ ref('fct_uploads') }} as uploads
    inner join present on uploads.uploaded_at < present.as_of_date
    where uploads.exclusion_reason = 'stable_update'
    group by uploads.package
),

waits as (
    select
        bugs.*,
        (bugs.next_upload_date < present.as_of_date) is not true as is_waiting,
        bugs.is_neglected and bugs.due_date < present.as_of_date as was_late,
        bugs.bug_date >= present.as_of_date - 730 as is_recent
    from {{ ref('int_bug_waits') }} as bugs
    inner join present on bugs.bug_date < present.as_of_date
),

bugs as (
    select
        package,
        sum(bug_count) filter (where is_waiting) as waiting_count,
        sum(severe_count) filter (where is_waiting) as severe_count,
        min(bug_date) filter (where is_waiting) as waiting_since_date,
        sum(bug_count) filter (where is_recent) as recent_count,
        sum(bug_count) filter (where is_recent and was_late) as late_count,
        if(sum(cve_count) = sum(bug_count), 'CVE', 'bug') as noun
    from waits
    where is_waiting or is_recent
    group by package
),

facts as (
    select
        package,
        present.as_of_date,
        -- After a stable update, "no upload" would be untrue.
        if(
            stable_updates.last_update_date
            > coalesce(packages.last_uploaded_at, '-infinity'),
            'development upload',
            present.upload_noun
        ) as upload_noun,
        packages.transitive_dependent_count as reach,
        packages.last_uploaded_at::date as last_upload_date,
        states.has_current_uploads,
        states.has_current_uploads and states.has_current_bugs
        and states.bug_signal = 'reports' as has_waits,
        upkeep.is_orphaned,
        upkeep.request_kinds,
        installs.install_count,
        -- The feature counts only real work, but any commit ends a silence.
        if(risks.maintainer_silent_days is null, null, least(
            risks.maintainer_silent_days,
            present.as_of_date - maintainers.last_seen_date
        )) as maintainer_silent_days,
        risks.last_uploader_silent_days,
        risks.recent_upload_count,
        risks.recent_other_count,
        risks.recent_people_count,
        bugs.* exclude (package),
        maintainers.is_active,
        maintainers.last_seen_date,
        signs_of_life.takeover_date,
        if(upkeep.is_orphaned, null, maintainers.developer)
            as declared_developer,
        if(
            maintainers.is_opted_out or upkeep.is_orphaned,
            null,
            maintainers.developer
        ) as maintainer_developer
    from states
    inner join packages using (package)
    left join risks using (package)
    inner join upkeep using (package)
    left join installs using (package)
    left join bugs using (package)
    left join signs_of_life using (package)
    left join stable_updates using (package)
    left join maintainers on states.maintainer = maintainers.maintainer
    cross join present
),

clauses as (
    select
        *,
        case
            when has_waits and waiting_count > 0 then concat(
                    {{ counted('waiting_count', 'noun', "noun || 's'") }},
                    strftime(waiting_since_date, ' since %B %Y with no '),
                    upload_noun,
                    ', ' || nullif(severe_count, 0) || ' severe'
                )
        end as waiting_clause,
        case
            when not has_waits then null
            when recent_count > coalesce(waiting_count, 0) then concat(
                    {{ counted('recent_count', 'noun', "noun || 's'") }},
                    ' in two years',
                    ', of which ' || late_count || ' waited over '
                    || {{ var('neglect_days') }} || ' days for an upload'
                )
        end as history_clause,
        case
            when not has_current_uploads then 'its uploads are not loaded'
            when last_upload_date is null
                then 'no ' || upload_noun || ' of it is on record'
            else 'last ' || upload_noun || ' '
                || {{ ago('last_upload_date', 'as_of_date') }}
        end as upload_clause,
        case
            when is_orphaned then 'it has no maintainer'
            when maintainer_developer is null or not has_current_uploads
                then null
            when takeover_date > last_seen_date then null
            when is_active is null
                then 'its maintainer was last seen on a loaded package '
                    || {{ ago('last_seen_date', 'as_of_date') }}
            when not is_active
                then 'its maintainer''s last upload anywhere was '
                    || {{ ago('last_seen_date', 'as_of_date') }}
            when recent_other_count = recent_upload_count
                and recent_upload_count > 1
                then 'others made all ' || recent_upload_count
                    || ' ' || upload_noun || 's in two years'
        end as maintainer_clause,
        case
            when has_current_uploads and recent_people_count = 1
                and recent_upload_count > 1
                then 'one person has worked on it in two years'
        end as people_clause,
        case
            when reach > 0 then {{ counted(
                    'reach', "'package needs it'", "'packages need it'"
                ) }}
        end as reach_clause,
        case
            when list_contains(request_kinds, 'being_adopted')
                then 'somebody means to adopt it'
            when list_contains(request_kinds, 'for_adoption')
                then 'it is up for adoption'
            when list_contains(request_kinds, 'help_wanted')
                then 'its maintainer has asked for help'
        end as request_clause,
        case
            when install_count > 1
                then format('{:,} machines report having it', install_count)
        end as install_clause
    from facts
)

select
    package,
    is_orphaned,
    install_count,
    maintainer_developer,
    -- Even one who has opted out. It is never shown.
    declared_developer,
    if(has_current_uploads, maintainer_silent_days, null)
        as maintainer_silent_days,
    if(has_waits, coalesce(waiting_count, 0), null)::bigint
        as waiting_bug_count,
    {{ importance('reach', 'install_count') }} as importance,
    -- Half after a year of silence, and half if nobody was ever seen. Where the
    -- maintainer is a team or unknown, the last uploader stands in.
    if(is_orphaned, 1, 1 - pow(0.5, least(as_of_date - takeover_date, coalesce(
        maintainer_silent_days,
        last_uploader_silent_days,
        as_of_date - last_upload_date,
        365
    )) / 365)) as absence,
    concat_ws(
        '; ', waiting_clause, history_clause, upload_clause, maintainer_clause,
        request_clause, people_clause, reach_clause, install_clause
    ) as reason
from clauses
