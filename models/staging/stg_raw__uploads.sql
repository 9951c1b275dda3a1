select
    load_id,
    file_name,
    line_number,
    package,
    version,
    lower(split_part(urgency, ' ', 1)) as urgency,
    {{ signature_name('developer') }} as signer_name,
    lower(coalesce(email, {{ signature_email('developer') }})) as signer_email,
    uploaded_at,
    closed_bug_count
from {{ source('raw', 'uploads') }}
