{% macro name_key(name) -%}
    nullif(trim(regexp_replace(
        lower(strip_accents({{ name }})), '[^\pL\pN]+', ' ', 'g'
    )), '')
{%- endmacro %}

{# People add and drop nicknames and affiliations. #}
{% macro bare_name(name) -%}
    regexp_replace({{ name }}, '\(.*?\)|\s[''"]\S+[''"]\s', ' ', 'g')
{%- endmacro %}

{# Müller is written Muller or Mueller. Reading every ue as u instead would make Xue into Xu. #}
{% macro name_spellings(name) -%}
    {%- set lowered = 'lower(nfc_normalize(' ~ name ~ '))' -%}
    {%- set spelt_out = replace_letters(lowered, 'ä:ae ö:oe ü:ue ø:oe å:aa đ:dj й:y ё:yo') -%}
    {%- set latin = "translate(" ~ replace_letters(
        "strip_accents(spelling)",
        "ß:ss æ:ae œ:oe þ:th ж:zh х:kh ц:ts ч:ch ш:sh щ:shch ю:yu я:ya"
    ) ~ ", 'øłđðıабвгдезиіклмнопрстуфыэъь''’', 'olddiabvgdeziiklmnoprstufye')" -%}
    list_distinct(list_transform(
        [{{ lowered }}, {{ spelt_out }}], lambda spelling: {{ name_key(latin) }}
    ))
{%- endmacro %}

{% macro replace_letters(text, pairs) -%}
    array_to_string(list_transform(split({{ text }}, ''), lambda letter: case letter
        {%- for pair in pairs.split() %} when '{{ pair | replace(':', "' then '") }}'{% endfor %}
        else letter
    end), '')
{%- endmacro %}

{# A title counts only beside two more words, because some are names too. #}
{% macro name_words(spelling) -%}
    split(regexp_replace(
        regexp_replace(
            {{ spelling }},
            '^(?:(?:dr|prof|professor|mr|mrs|ms|mx|sir|rev|dipl|ing) )+(\S+ \S+)', '\1'
        ),
        '(\S+ \S+) (?:phd|ph d|msc|bsc|esq)$', '\1'
    ), ' ')
{%- endmacro %}
