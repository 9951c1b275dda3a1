select candidates.*
from {{ ref('paper_developer_candidates') }} as candidates
inner join {{ ref('int_signers') }} as signers
    on candidates.developer_id = signers.signature_id
where signers.kind != 'person'
