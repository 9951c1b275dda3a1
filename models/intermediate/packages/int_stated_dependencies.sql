{{ config(materialized='batched_table') }}

with

binaries as (
    select * from {{ ref('int_binaries') }}
    where {{ in_batch() }}
),

table_rows as (select * from {{ ref('stg_raw__dependencies') }}),

places as (
    select * from {{ ref('int_release_places') }}
    where {{ in_batch() }}
),

wanted_names as (
    select distinct
        release_index,
        package,
        unnest({{ relation_names('depends') }}) as binary_name,
        'depends' as via
    from binaries
    union all
    select distinct
        release_index,
        package,
        unnest({{ relation_names('pre_depends') }}) as binary_name,
        'pre_depends' as via
    from binaries
),

provided_names as (
    select distinct
        release_index,
        package,
        unnest({{ relation_names('provides') }}) as binary_name
    from binaries
),

-- A real binary answers to its name before any provider does.
answers as (
    select
        release_index,
        package,
        binary_name,
        false as is_virtual
    from binaries
    union all
    select
        provided_names.*,
        true as is_virtual
    from provided_names
    anti join binaries
        on provided_names.release_index = binaries.release_index
        and provided_names.binary_name = binaries.binary_name
),

edges as (
    select
        wanted_names.release_index,
        wanted_names.package,
        answers.package as depends_on,
        if(answers.is_virtual, 'provides', wanted_names.via) as via
    from wanted_names
    inner join answers
        on wanted_names.release_index = answers.release_index
        and wanted_names.binary_name = answers.binary_name
    union all
    select
        places.release_index,
        table_rows.package,
        table_rows.depends_on,
        'depends' as via
    from table_rows
    inner join places on table_rows.release = places.release
    qualify rank() over (
            partition by places.release_index order by places.release_date desc
        ) = 1
)

select
    release_index,
    package,
    depends_on,
    -- The order of preference is also the alphabet's.
    min(via) as via
from edges
where package != depends_on
group by release_index, package, depends_on
