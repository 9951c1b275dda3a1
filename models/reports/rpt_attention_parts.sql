{{ config(materialized='view') }}

with

parts as (select * from {{ source('ml', 'attention_parts') }}),

releases as (select * from {{ ref('dim_releases') }}),

package_releases as (select * from {{ ref('int_cutoff_packages') }}),

-- The cycle in which a release's bugs arrive is the next release's.
aligned as (
    select
        parts.command,
        releases.release_index - (parts.part != 'expected_bugs')::integer
            as release_index,
        parts.package,
        max(parts.value) filter (where parts.part = 'expected_bugs')
            as expected_bugs,
        max(parts.value) filter (where parts.part != 'expected_bugs')
            as no_upload_probability
    from parts
    inner join releases using (release)
    group by all
)

select aligned.* from aligned
semi join package_releases
    on aligned.release_index = package_releases.cutoff_index
    and aligned.package = package_releases.package
