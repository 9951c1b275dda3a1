{% macro attention_score() -%}
    round(
        coalesce(expected_bugs, 1)
        * log2(2 + coalesce(transitive_dependent_count, 0))
        * coalesce(no_upload_probability, 1),
        9
    )
{%- endmacro %}
