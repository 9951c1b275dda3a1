with

signers as (select * from {{ ref('int_signers') }})

select
    developer,
    kind,
    list(distinct signer_name order by signer_name)
    filter (where signer_name != '') as signed_names,
    list(distinct signer_email order by signer_email)
    filter (where signer_email != '') as emails
from signers
group by developer, kind
order by developer
