select
    field,
    pattern,
    verdict,
    min({{ origin_precedence() }}) as precedence
from {{ source('people', 'signer_rules') }}
group by field, pattern, verdict
