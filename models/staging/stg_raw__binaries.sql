select
    load_id,
    file_name,
    line_number,
    snapshot,
    component,
    binary_name,
    version,
    architecture,
    package,
    source_version,
    size_bytes,
    installed_size_kib * 1024 as installed_size_bytes,
    section,
    maintainer,
    depends,
    pre_depends,
    provides
from {{ source('raw', 'binaries') }}
