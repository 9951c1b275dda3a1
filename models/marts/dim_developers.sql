-- The seed stores its rows in the schema people, so it must run first.
-- depends_on: {{ ref('developer_opt_outs') }}
with

signers as (select * from {{ ref('int_signers') }}),

opt_outs as (select * from {{ ref('stg_people__opt_outs') }}),

developers as (
    select
        developer,
        kind,
        list(distinct signer_name order by signer_name)
        filter (where signer_name != '') as signed_names,
        list(distinct signer_email order by signer_email)
        filter (where signer_email != '') as emails
    from signers
    group by developer, kind
),

opted_out as (
    select {{ opt_out_keys('list(name)', 'list(email)') }} as keys
    from opt_outs
)

select
    developer,
    kind,
    signed_names,
    emails,
    list_has_any(
        {{ opt_out_keys('list_append(signed_names, developer)', 'emails') }},
        opted_out.keys
    ) is true as is_opted_out
from developers
cross join opted_out
order by developer
