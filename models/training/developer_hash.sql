{{ config(materialized='cached_table') }}

-- match_examples is hashed by its parts, which are far smaller than their join.
select
    {{ sum_of_rows([
        ref('developer_examples'), ref('match_features'), ref('person_features'),
        ref('cycle_features'), ref('int_cycle_outcomes'), ref('int_match_outcomes'),
        ref('int_signers'),
    ]) }} as row_hash
