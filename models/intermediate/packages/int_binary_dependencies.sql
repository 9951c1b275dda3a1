{{ config(
    materialized='batched_table',
    meta={'batched_by': 'int_binaries.snapshot_index'}
) }}

with

binaries as (
    select * from {{ ref('int_binaries') }}
    where {{ in_batch('snapshot_index') }}
),

wanted_names as (
    {% for via in ['depends', 'pre_depends'] %}
        select
            snapshot_index,
            package,
            binary_name,
            unnest({{ relation_names(via) }}) as wanted_name,
            '{{ via }}' as via
        from binaries
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

provided_names as (
    select
        snapshot_index,
        package,
        binary_name,
        unnest({{ relation_names('provides') }}) as wanted_name
    from binaries
),

-- A real binary answers to its name before any provider does.
answers as (
    select
        snapshot_index,
        package,
        binary_name,
        binary_name as wanted_name,
        false as is_virtual
    from binaries
    union all
    select
        provided_names.*,
        true as is_virtual
    from provided_names
    anti join binaries
        on provided_names.snapshot_index = binaries.snapshot_index
        and provided_names.wanted_name = binaries.binary_name
)

select
    snapshot_index,
    wanted_names.package,
    wanted_names.binary_name,
    answers.package as depends_on,
    answers.binary_name as needed_binary,
    -- The order of preference is also the alphabet's.
    min(if(answers.is_virtual, 'provides', wanted_names.via)) as via
from wanted_names
inner join answers using (snapshot_index, wanted_name)
group by all
