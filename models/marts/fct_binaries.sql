with

binaries as (select * from {{ ref('int_binaries') }}),

listings as (select * from {{ ref('int_listings') }}),

releases as (select * from {{ ref('int_release_windows') }}),

-- Each release's latest index, and a system that was seen by its day.
placed as (
    select
        listings.*,
        releases.release
    from listings
    asof inner join releases on listings.listed_date <= releases.release_date
    where not releases.is_projected
    qualify listings.listing_id = max(listings.listing_id)
            over (partition by releases.release, listings.lister)
)

select
    placed.release,
    binaries.binary_name,
    binaries.package,
    binaries.version
from binaries
inner join placed
    on binaries.load_id = placed.load_id and binaries.snapshot = placed.listing
qualify row_number() over (
        partition by placed.release, binaries.binary_name
        order by placed.is_full_listing desc
    ) = 1
