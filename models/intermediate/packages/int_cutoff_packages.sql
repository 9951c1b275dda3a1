{{ config(materialized='batched_table') }}

with

cutoffs as (
    select * from {{ ref('int_cutoffs') }}
    where {{ in_batch() }}
),

listed as not materialized (select * from {{ ref('int_listed_packages') }}),

named as (select * from {{ ref('int_named_packages') }}),

listings as (
    select distinct
        listing_id,
        lister,
        listed_date,
        is_full_listing,
        is_only_state
    from listed
),

-- A listing holds until its source gives the next one.
latest_listings as (
    select
        cutoffs.cutoff_index,
        listings.lister,
        listings.is_full_listing,
        max(listings.listing_id) as listing_id,
        max(listings.listed_date > cutoffs.as_of_date) as is_borrowed
    from cutoffs
    inner join listings
        on cutoffs.as_of_date >= listings.listed_date
        or cutoffs.borrows_listings and listings.is_only_state
    group by all
),

presences as (
    select
        latest_listings.cutoff_index,
        listed.package,
        true as is_known_at_cutoff
    from latest_listings
    inner join listed using (listing_id)
    where listed.is_full_listing or latest_listings.is_borrowed
    union all
    -- A package stays once it is named, until a listing speaks for it. A first
    -- bug puts it at the cutoff whose window holds that bug, though nobody knew
    -- of it then.
    select
        cutoffs.cutoff_index,
        named.package,
        named.named_date <= cutoffs.as_of_date as is_known_at_cutoff
    from cutoffs
    inner join named on cutoffs.as_of_date < named.ruled_date
    where
        named.named_date <= cutoffs.as_of_date
        or named.first_bug_date < cutoffs.bug_window_end_date
    union all
    -- So does one that was first worked on since its source's last listing.
    select
        cutoffs.cutoff_index,
        named.package,
        true as is_known_at_cutoff
    from cutoffs
    inner join named
        on cutoffs.as_of_date >= named.worked_date
        and cutoffs.as_of_date < named.next_listed_date
),

spine as (
    select
        cutoff_index,
        package,
        bool_or(is_known_at_cutoff) as is_known_at_cutoff
    from presences
    group by cutoff_index, package
),

by_lister as (
    select
        spine.*,
        cutoffs.release,
        latest_listings.lister,
        latest_listings.listing_id
    from spine
    inner join cutoffs using (cutoff_index)
    left join latest_listings using (cutoff_index)
)

-- Each fact comes from the newest listing that has it, of each source's last.
select
    by_lister.cutoff_index,
    by_lister.package,
    by_lister.is_known_at_cutoff,
    {% for fact in [
        'version', 'size_bytes', 'section', 'maintainer', 'component',
        'snapshot_index',
    ] %}
        arg_max(listed.{{ fact }}, listed.listing_id) as {{ fact }},
    {% endfor %}
    bool_or(lower(listed.listing) = lower(by_lister.release)) is true
        as is_listed,
    arg_max(listed.version, listed.listing_id) filter (
        where listed.is_full_listing
        and lower(listed.listing) = lower(by_lister.release)
    ) as indexed_version
from by_lister
asof left join listed
    on by_lister.package = listed.package
    and by_lister.lister = listed.lister
    and by_lister.listing_id >= listed.listing_id
group by by_lister.cutoff_index, by_lister.package, by_lister.is_known_at_cutoff
