with

releases as (select * from {{ ref('int_release_windows') }}),

contributions as (select * from {{ ref('int_contributions') }}),

identities as (select * from {{ ref('int_identities') }})

select distinct
    contributions.release_index,
    contributions.package,
    identities.developer_id
from contributions
inner join releases on contributions.release_index = releases.release_index
inner join identities
    on releases.release_date = identities.as_of_date
    and contributions.signature_id = identities.signature_id
