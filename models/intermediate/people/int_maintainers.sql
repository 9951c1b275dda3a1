-- depends_on: {{ ref('developer_opt_outs') }}
with

fields as (
    select
        maintainer,
        count(*) as use_count
    from {{ ref('int_listed_packages') }}
    where maintainer is not null
    group by maintainer
),

matches as (
    select * from {{ ref('int_maintainer_signatures') }}
    where shared_since_date is null
),

signers as (select * from {{ ref('int_signers') }}),

opt_outs as (
    select {{ opt_out_keys('list(name)', 'list(email)') }} as keys
    from {{ ref('stg_people__opt_outs') }}
),

spellings as (
    select
        *,
        {{ maintainer_name('maintainer') }} as name,
        nullif(lower({{ signature_email('maintainer') }}), '') as email,
        -- Debian Python Team and Debian Python Maintainers are one team.
        list_sort(list_filter(
            split({{ name_key('name') }}, ' '),
            lambda word: not list_contains([
                'the', 'team', 'group', 'maintainer', 'maintainers',
                'packaging', 'packagers'
            ], word)
        )) as words
    from fields
),

best_matches as (
    select * from matches
    qualify precedence = min(precedence) over (partition by maintainer)
),

-- A name alone that fits two people points at neither.
people as (
    select
        best_matches.maintainer,
        min(signers.developer) as developer
    from best_matches
    inner join signers on best_matches.signature_id = signers.signature_id
    group by best_matches.maintainer
    having count(distinct signers.developer) = 1
),

-- At one address, a name that holds all the words of another is a form of it.
keyed as (
    select
        spellings.*,
        coalesce(
            (
                select
                    arg_min(
                        shorter.words, (len(shorter.words), shorter.words)
                    )
                from spellings as shorter
                where
                    shorter.email = spellings.email
                    and len(shorter.words) > 0
                    and (
                        spellings.name is null
                        or list_has_all(spellings.words, shorter.words)
                    )
            ),
            nullif(spellings.words, []),
            [lower(spellings.maintainer)]
        ) as maintainer_key
    from spellings
)

select
    maintainer,
    people.developer,
    coalesce(people.developer, first(keyed.name) over (
        partition by keyed.maintainer_key
        order by keyed.name is null asc, keyed.use_count desc, keyed.name asc
    )) as maintainer_name,
    -- A maintainer who never signed can opt out too.
    list_has_any(
        {{ opt_out_keys('[' ~ bare_name('name') ~ ']', '[email]') }},
        opt_outs.keys
    ) is true as is_opted_out
from keyed
cross join opt_outs
left join people using (maintainer)
