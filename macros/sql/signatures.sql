{% macro signature_name(text) -%}
    regexp_replace({{ text }}, '\s*<[^<>]*@[^<>]*>$', '')
{%- endmacro %}

{% macro signature_email(text) -%}
    regexp_extract({{ text }}, '([^\s<>]+@[^\s<>]+)>?$', 1)
{%- endmacro %}

{# A forge writes one account's no-reply address with or without the account's number. #}
{% macro email_key(email) -%}
    nullif(regexp_replace(
        lower({{ email }}),
        '^\d+(?:\+(.+@users\.noreply\.github\.com)|-(.+@users\.(?:noreply\.)?gitlab\..+))$',
        '\1\2'
    ), '')
{%- endmacro %}

{% macro opt_out_keys(names, emails) -%}
    list_concat(
        flatten(list_transform({{ names }}, lambda given: list_transform(
            {{ name_spellings('given') }},
            lambda spelt: array_to_string(list_sort({{ name_words('spelt') }}), ' ')
        ))),
        list_transform({{ emails }}, lambda given: '<' || {{ email_key('given') }})
    )
{%- endmacro %}

{% macro maintainer_name(text) -%}
    nullif(trim(regexp_replace({{ text }}, '<[^<>]*>|<?[^\s<>]+@[^\s<>]+', '', 'g'), ' ,"'), '')
{%- endmacro %}
