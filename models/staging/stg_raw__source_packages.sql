select
    load_id,
    file_name,
    line_number,
    snapshot,
    package,
    version,
    section,
    maintainer
from {{ source('raw', 'source_packages') }}
-- Such a stanza is kept only because some binary embeds that source.
where not is_extra_source_only
