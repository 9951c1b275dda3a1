"""The packages that need help most, and those that will draw the most bugs."""

from collections.abc import Sequence
from enum import StrEnum

from distrocast.answers.filters import Condition
from distrocast.answers.forecast import Answer, Forecast
from distrocast.answers.leavers import leave_out


class Order(StrEnum):
    RANK = "rank"
    RISK = "risk"
    IMPORTANCE = "importance"
    ORPHAN = "orphan"


_ORDERS = {
    Order.RANK: "rank",
    Order.RISK: "risk desc, rank",
    Order.IMPORTANCE: "importance desc, rank",
    Order.ORPHAN: "orphan_probability desc, rank",
}


def ask_attention(
    forecast: Forecast,
    condition: Condition,
    limit: int | None,
    order: Order = Order.RANK,
    without: Sequence[str] = (),
) -> Answer:
    forecast.require("attention")
    leavers = leave_out(forecast.connection, without) if without else []
    query = f"""
        from {"attention_without" if leavers else "reports.rpt_attention"} where {condition.sql}
        order by {"is_left_with_nobody desc," * bool(leavers)} {_ORDERS[order]} limit ?
    """
    return Answer(query, [*condition.parameters, limit], leavers=leavers)


def ask_bugs(
    forecast: Forecast, condition: Condition, limit: int | None, *, risers: bool = False
) -> Answer:
    forecast.require("bugs")
    query = f"""
        from reports.rpt_bug_forecast where {condition.sql}
        {"and rise > 0 order by rise desc," if risers else "order by"} rank limit ?
    """
    return Answer(query, [*condition.parameters, limit])
