with recursive

signatures as (select * from {{ ref('int_signatures') }}),

identity_keys as (select * from {{ ref('int_identity_keys') }}),

cutoffs as (select * from {{ ref('int_cutoffs') }}),

days as (
    select as_of_date from cutoffs
    union
    select date 'infinity'
),

-- Each signature links to the first that shares its name or its address.
links as (
    select
        days.as_of_date,
        identity_keys.signature_id,
        min(identity_keys.signature_id) over (
            partition by days.as_of_date, identity_keys.identity_key
        ) as linked_id
    from days
    inner join identity_keys on days.as_of_date > identity_keys.first_used_date
    where (identity_keys.withdrawn_date < days.as_of_date) is not true
    qualify linked_id != identity_keys.signature_id
),

two_way_links as (
    select * from links
    union
    select
        as_of_date,
        linked_id,
        signature_id
    from links
),

-- A person's id spreads from their first signature, which links to no earlier.
reached (as_of_date, signature_id, developer_id) as (
    select
        days.as_of_date,
        signatures.signature_id,
        signatures.signature_id as developer_id
    from days
    inner join signatures on days.as_of_date > signatures.first_used_date
    anti join links
        on days.as_of_date = links.as_of_date
        and signatures.signature_id = links.signature_id
    union
    select
        reached.as_of_date,
        two_way_links.linked_id,
        reached.developer_id
    from reached
    inner join two_way_links
        on reached.as_of_date = two_way_links.as_of_date
        and reached.signature_id = two_way_links.signature_id
        and reached.developer_id < two_way_links.linked_id
)

select
    as_of_date,
    signature_id,
    min(developer_id) as developer_id
from reached
group by as_of_date, signature_id
