{{ config(materialized='batched_table') }}

-- A path runs from a package, through the binaries that it needs, to the end
-- node of each package that builds one of those.
with

cutoffs as (
    select cutoff_index from {{ ref('int_cutoffs') }}
    where has_features and as_of_date <= (
            select present.as_of_date from {{ ref('int_present') }} as present
        )
    qualify row_number() over (
            partition by first_cutoff_index order by cutoff_index desc
        ) <= {{ var('reach_cutoffs') }}
),

edges as (
    select * from {{ ref('int_cutoff_dependencies') }}
    semi join cutoffs using (cutoff_index)
    where {{ in_batch() }} and {{ is_run_time() }}
),

packages as (
    select * from {{ ref('int_cutoff_packages') }}
    semi join cutoffs using (cutoff_index)
    where {{ in_batch() }}
),

needs as materialized (
    select
        packages.cutoff_index,
        binary_edges.*
    from packages
    inner join {{ ref('int_binary_dependencies') }} as binary_edges
        using (snapshot_index, package)
    semi join packages as targets
        on packages.cutoff_index = targets.cutoff_index
        and binary_edges.depends_on = targets.package
),

needed_binaries as (
    select distinct
        cutoff_index,
        depends_on as package,
        needed_binary as binary_name
    from needs
),

-- A table does not say which binaries an edge joins, so it joins them all.
table_edges as (
    select * from edges
    where is_from_table
),

linked_packages as (
    select distinct
        cutoff_index,
        unnest([package, depends_on]) as package
    from edges
    union
    select
        cutoff_index,
        package
    from needs
)

select
    cutoff_index,
    'package ' || package as above,
    'binary ' || needed_binary as below
from needs
union all
select
    cutoff_index,
    'binary ' || binary_name as above,
    'binary ' || needed_binary as below
from needs
semi join needed_binaries using (cutoff_index, binary_name)
union all
select
    cutoff_index,
    'binary ' || binary_name as above,
    'end ' || package as below
from needed_binaries
union all
select
    cutoff_index,
    'package ' || package as above,
    'package ' || depends_on as below
from table_edges
union all
select
    cutoff_index,
    'binary ' || needed_binaries.binary_name as above,
    'package ' || table_edges.depends_on as below
from table_edges
inner join needed_binaries using (cutoff_index, package)
union
select
    cutoff_index,
    'package ' || package as above,
    'end ' || package as below
from linked_packages
