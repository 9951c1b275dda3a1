with

releases as (select * from {{ ref('int_release_windows') }}),

listed as (select * from {{ ref('int_listed_packages') }}),

named as (select * from {{ ref('int_named_packages') }}),

full_listings as (
    select distinct release_index from listed
    where is_in_full_listing
),

-- A listing holds until the next one.
release_listings as (
    select
        releases.release_index,
        releases.is_projected,
        full_listings.release_index as listing_index
    from releases
    asof left join full_listings
        on releases.release_index >= full_listings.release_index
),

presences as (
    select
        release_listings.*,
        listed.package,
        true as is_known_on_release_day
    from release_listings
    inner join listed on release_listings.listing_index = listed.release_index
    where listed.is_in_full_listing
    union all
    -- With no listing, a package stays once it is named. One that is installed
    -- stays until a listing newer than the system leaves it out.
    select
        release_listings.*,
        named.package,
        (named.known_index <= release_listings.release_index) is true
            as is_known_on_release_day
    from release_listings
    inner join named on release_listings.release_index >= named.first_index
    where
        release_listings.listing_index is null
        or release_listings.listing_index <= named.installed_index
),

spine as (
    select
        release_index,
        package,
        is_projected,
        bool_or(is_known_on_release_day) as is_known_on_release_day
    from presences
    group by release_index, package, is_projected
)

select
    spine.*,
    listed.version,
    listed.size_bytes,
    listed.section,
    listed.maintainer,
    listed.component,
    (listed.release_index = spine.release_index and not listed.is_borrowed)
    is true as is_listed,
    if(is_listed and listed.is_in_full_listing, listed.version, null)
        as indexed_version
from spine
asof left join listed
    on spine.package = listed.package
    and spine.release_index >= listed.release_index
