{% macro decay(half_life, age) -%}
    ceil(65536 * pow(0.5, {{ age }} / {{ half_life }}))::bigint
{%- endmacro %}

{% macro decayed_sum(amount, half_life, age) -%}
    (sum(({{ amount }})::bigint * {{ decay(half_life, age) }}) / 65536)::float
{%- endmacro %}

{% macro release_bit(releases_ago) -%}
    ((1::bigint << 24) >> least({{ releases_ago }}, 25))
{%- endmacro %}

{% macro mask_count(mask) -%}
    ({{ mask }} / {{ release_bit(1) }})::float
{%- endmacro %}

{% macro mask_share(part, whole) -%}
    ({{ part }} / ({{ whole }} + {{ release_bit(1) }}))::float
{%- endmacro %}

{% macro name_prefix(package) -%}
    regexp_extract({{ package }}, '^(?:lib)?([a-z]+|[^-]*)', 1)
{%- endmacro %}

{% macro circle_id(kind, key) -%}
    if(({{ key }}) is null, null, hash('{{ kind }} ' || ({{ key }})))
{%- endmacro %}

{% macro circles() -%}
    prefix initials maintainer section neighbour successor colleague
{%- endmacro %}

{% macro exact(rate) -%}
    (65536 * {{ rate }}::double)::bigint
{%- endmacro %}

{% macro circle_columns(kinds) -%}
    [{{ kinds | join('_circle, ') }}_circle]
{%- endmacro %}
