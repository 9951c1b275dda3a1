select
    load_id,
    file_name,
    line_number,
    release,
    package,
    {{ signature_name('developer') }} as signer_name,
    lower({{ signature_email('developer') }}) as signer_email
from {{ source('raw', 'developers') }}
