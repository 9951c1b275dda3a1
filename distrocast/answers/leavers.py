"""`--without`: the forecast of people, if some of them leave."""

from collections.abc import Sequence

from distrocast.answers.names import find_developer
from warehouse.connection import Connection

# A chance is given that anybody works on the package. It becomes a chance given that somebody else
# does, on dividing by one less the chance that only the leavers would have.
_VIEWS = """
    create or replace temp view chances as
    with marked as (
        select *, developer in (from leavers) as leaves from reports.rpt_developer_forecast
    )
    select * exclude (leaves) replace (
        probability / greatest(1e-9, probability, 1
            - (1 - product(1 - if(leaves, probability, 0)) over (partition by package))
            * product(1 - if(leaves, 0, probability)) over (partition by package)
        ) as probability
    )
    from marked qualify not leaves;

    create or replace temp view suggestions as
    from chances
    where role != 'gone quiet' and probability >= (select least_chance from training.build);

    create or replace temp view remaining as
    with people as (
        select package, developer, is_current as is_there, is_current or is_alone as is_relied_on
        from reports.rpt_package_carriers
        union all
        select package, developer, is_active, true
        from intermediate.int_attention_facts
        join reports.rpt_developers on declared_developer = developer
    )
    select package, case
        when bool_or(is_there and not leaves) then 'others'
        when bool_or(is_there is null and not leaves) or bool_and(carrier_count is null) then null
        when bool_or(is_relied_on and leaves) then 'nobody'
        else 'nobody already'
    end as who_stays
    from reports.rpt_packages
    left join (select *, developer in (from leavers) as leaves from people) using (package)
    group by package;

    create or replace temp view deserted as
    select package from remaining where who_stays = 'nobody';

    create or replace temp view attention_without as
    with helpers as (
        select package, arg_min(developer, rank, 3) as names,
            arg_min(relation, rank, 3) as relations, arg_min(probability, rank, 3) as chances
        from suggestions group by package
    )
    select attention.* replace (
            coalesce(names, []) as helpers, coalesce(relations, []) as helper_relations,
            coalesce(chances, []) as helper_probabilities
        ),
        who_stays is not distinct from 'nobody' as is_left_with_nobody, who_stays
    from reports.rpt_attention as attention
    left join helpers using (package) left join remaining using (package);
"""


def leave_out(connection: Connection, names: Sequence[str]) -> list[str]:
    """Define the views above on this connection. Returns the leavers' display names."""
    leavers = list(dict.fromkeys(find_developer(connection, name) for name in names))
    query = "create or replace temp table leavers as select unnest(?::varchar[]) as developer"
    connection.execute(query, [leavers])
    connection.execute(_VIEWS)
    return leavers
