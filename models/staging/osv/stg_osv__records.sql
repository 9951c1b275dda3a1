{% set cve = '^.*-(CVE-\\d+-\\d+)$' %}

select
    load_id,
    file_name,
    line_number,
    record_id,
    regexp_replace(record_id, '{{ cve }}', '\1') as own_id,
    {% for ids in ['alias_ids', 'upstream_ids', 'related_ids'] %}
        list_distinct(list_transform(
            {{ ids }}, lambda id: regexp_replace(id, '{{ cve }}', '\1')
        )) as {{ ids }},
    {% endfor %}
    published_at,
    is_withdrawn,
    severity,
    packages,
    list_transform(ecosystems, lambda name: lower(name)) as ecosystems
from {{ source('raw_osv', 'osv_records') }}
