select
    load_id,
    file_name,
    line_number,
    package,
    version,
    if(year(uploaded_at) > 1970, uploaded_at, null) as uploaded_at,
    regexp_extract_all(lower(distributions), '\S+') as suites,
    coalesce(changed_by_name, {{ signature_name('changed_by') }}, '')
        as signer_name,
    lower(coalesce(changed_by_email, {{ signature_email('changed_by') }}, ''))
        as signer_email,
    signed_by_name as key_name,
    lower(signed_by_email) as key_email,
    is_nmu
from {{ source('raw_udd', 'udd_uploads') }}
