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

    create or replace temp view deserted as
    with people as (
        select package, developer, is_current as is_there, is_current or is_alone as is_relied_on
        from reports.rpt_package_carriers
        union all
        select package, developer, is_active, true
        from intermediate.int_attention_facts
        join reports.rpt_developers on maintainer_developer = developer
    )
    select package from people group by package
    having bool_or(is_relied_on and developer in (from leavers))
        and bool_or(is_there and developer not in (from leavers)) is not true;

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
        package in (from deserted) as is_left_with_nobody
    from reports.rpt_attention as attention left join helpers using (package);
"""


def leave_out(connection: Connection, names: Sequence[str]) -> list[str]:
    """Define the views above on this connection. Returns the leavers' display names."""
    leavers = list(dict.fromkeys(find_developer(connection, name) for name in names))
    query = "create or replace temp table leavers as select unnest(?::varchar[]) as developer"
    connection.execute(query, [leavers])
    connection.execute(_VIEWS)
    return leavers


def without_phrase(leavers: Sequence[str]) -> str:
    return f", without {' and '.join(leavers)}" if leavers else ""
