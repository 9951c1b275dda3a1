with

uploads as (select * from {{ ref('stg_udd__uploads') }}),

closes as (
    select
        package,
        version,
        list(distinct bug_id order by bug_id) as bug_ids
    from {{ ref('stg_udd__closes') }}
    where bug_id is not null
    group by package, version
)

select
    uploads.* exclude (key_name, key_email),
    -- Without UDD's table of closed bugs, they are unknown and not none.
    if(exists (from closes), coalesce(closes.bug_ids, []), null)
        as closed_bug_ids,
    -- People often sign with a key that bears another of their addresses.
    if(
        uploads.key_email != uploads.signer_email
        and lower(strip_accents(uploads.key_name))
        != lower(strip_accents(uploads.signer_name)),
        uploads.key_name,
        null
    ) as sponsor
from uploads
left join closes using (package, version)
where uploads.package is not null
