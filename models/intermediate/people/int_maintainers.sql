with

fields as (
    select
        maintainer,
        count(*) as use_count
    from {{ ref('int_listed_packages') }}
    where maintainer is not null
    group by maintainer
),

signatures as (
    select * from {{ ref('int_signatures') }}
    inner join {{ ref('int_signers') }} using (signature_id, kind)
    where kind = 'person'
),

spellings as (
    select
        *,
        nullif(trim(
            regexp_replace(maintainer, '<[^<>]*>|\S+@\S+', '', 'g'), ' ,"'
        ), '') as name,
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

-- The person who signs with that name or, failing that, with that address.
people as (
    select
        spellings.maintainer,
        coalesce(max(by_name.developer), max(by_email.developer)) as developer
    from spellings
    left join signatures as by_name
        on {{ name_key('spellings.name') }} = by_name.name_key
    left join signatures as by_email
        on spellings.email = by_email.email_key
        -- People sign with their team's address too.
        and (
            spellings.name is null
            or list_has_any(spellings.words, split(by_email.name_key, ' '))
        )
    group by spellings.maintainer
    having
        count(distinct by_name.developer) = 1
        or count(by_name.developer) = 0
        and count(distinct by_email.developer) = 1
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
    )) as maintainer_name
from keyed
left join people using (maintainer)
