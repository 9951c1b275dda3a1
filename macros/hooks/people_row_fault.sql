{# Seeds and `distrocast people` share it, because a bad row once stored would fail every build. #}
{% macro people_row_fault(table) %}
    case
        {% if table == 'signer_rules' %}
            when (field in ('name', 'email')) is not true
                then 'the field must be name or email'
            when (verdict in ('bot', 'team', 'person', 'generic')) is not true
                then 'the verdict must be bot, team, person or generic'
            when pattern is null then 'there is no pattern'
            when try(regexp_matches('', pattern)) is null
                then 'the pattern ' || pattern || ' is not a regular expression in RE2 syntax'
        {% else %}
            when name is null and email is null then 'there is neither a name nor an email'
        {% endif %}
        {% if table == 'aliases' %}
            when developer is null then 'there is no developer'
        {% endif %}
    end
{% endmacro %}
