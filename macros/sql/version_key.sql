{% macro version_key(version) -%}
    {%- set without_epoch = "regexp_replace(" ~ version ~ ", '^\\d+:', '')" -%}
    concat(
        {{ version_part_key("regexp_extract(" ~ version ~ ", '^(\\d+):', 1)") }},
        {{ version_part_key("regexp_replace(" ~ without_epoch ~ ", '-[^-]*$', '')") }},
        {{ version_part_key("regexp_extract(" ~ version ~ ", '-([^-]*)$', 1)") }}
    )
{%- endmacro %}

{#
    dpkg compares runs of non-digits and numbers in turn. In a run, ~ sorts
    before its end (#), and its end before letters, then punctuation. A number
    is prefixed with its length, so that it compares as text.
#}
{% macro version_part_key(part) -%}
    array_to_string(list_transform(
        regexp_extract_all(coalesce(nullif({{ part }}, ''), '0'), '\D*\d+|\D+'),
        lambda run: concat(
            translate(rtrim(run, '0123456789'), '~+-.:', '!{|}~'),
            '#',
            chr(48 + length(regexp_extract(run, '[1-9]\d*'))::integer),
            regexp_extract(run, '[1-9]\d*')
        )
    ), '') || '#'
{%- endmacro %}
