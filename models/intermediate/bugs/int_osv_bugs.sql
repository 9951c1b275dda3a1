with

affected as (
    select
        * exclude (packages),
        unnest(packages) as name
    from {{ ref('int_vulnerabilities') }}
),

loaded as (
    {% for model in [
        'stg_raw__binaries', 'stg_raw__packages', 'stg_raw__uploads',
        'stg_raw__bugs', 'stg_raw__developers', 'stg_raw__dependencies',
        'stg_udd__uploads', 'int_git_packages', 'int_git_uploads',
    ] %}
        select package from {{ ref(model) }}
        union
    {% endfor %}
    select depends_on from {{ ref('stg_raw__dependencies') }}
),

renames as (select * from {{ ref('int_git_renames') }}),

names as (
    select
        lower(old_name) as lower_name,
        package
    from renames
    union
    select
        lower(loaded.package) as lower_name,
        loaded.package
    from loaded
    anti join renames on loaded.package = renames.old_name
),

matched as (
    select
        affected.*,
        names.package
    from affected
    inner join names on lower(affected.name) = names.lower_name
    -- Of two packages that differ only in case, the one that is spelled alike.
    qualify row_number() over (
            partition by
                affected.load_id, affected.file_name, affected.line_number,
                affected.id, affected.name
            order by names.package != affected.name, names.package
        ) = 1
)

-- It is dated by the first record that names the package.
select
    load_id,
    file_name,
    line_number,
    bug_id,
    package,
    min(published_at) over same_bug as created_at,
    severity as importance,
    'https://osv.dev/vulnerability/' || record_id as url
from matched
window same_bug as (partition by bug_id, package)
qualify row_number() over (
        same_bug order by is_advisory, published_at, file_name, line_number
    ) = 1
