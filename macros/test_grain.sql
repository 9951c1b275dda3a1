{# Hashes are far cheaper to group than keys, and only those that repeat need a closer look. #}
{% test grain(model, columns) %}
{% set key = 'hash(' ~ columns | join(', ') ~ ')' %}
with suspects as (
    select {{ key }} as key_hash from {{ model }}
    group by key_hash
    having count(*) > 1 or bool_or({{ columns | join(' is null or ') }} is null)
)
select {{ columns | join(', ') }}
from {{ model }}
where {{ key }} in (select key_hash from suspects)
group by all
having count(*) > 1 or {{ columns | join(' is null or ') }} is null
{% endtest %}
