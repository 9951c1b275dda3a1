"""Says when much of the loaded data does not count, and names the rows with stray dates."""

from warehouse.connection import reading
from warehouse.terminal import note

_NOTABLE_SHARE = 0.01
_NAMED_ROW_COUNT = 10
_REASONS = """
    with totals as (
        select 'bug' as record_kind, count(*) as total from intermediate.int_bug_records
        union all select 'upload', count(*) from intermediate.int_uploads
        union all select 'developer', count(*) from raw.developers
        union all select 'dependency', count(*) from (
            select 1 from raw.dependencies union all select 1 from intermediate.int_git_dependencies
        )
    ),
    reasons as (
        select record_kind, reason, count(*) as n from marts.fct_exclusions
        -- These are in no release's count, but the forecast reads them all the same.
        where reason not in (
            'between_windows', 'window_incomplete', 'before_calendar', 'after_calendar'
        )
        and not (reason = 'package_not_in_release' and package in (
            select package from reports.rpt_packages where status = 'present'
        ))
        -- A changelog is shipped with each binary and each version, so its entries always repeat.
        and not (reason = 'repeat' and load_id in (select load_id from raw.changelogs))
        group by all
    )
    select record_kind, sum(n), total,
        string_agg(format('{:,} {}', n, reason), ', ' order by n desc, reason)
    from reasons join totals using (record_kind)
    group by record_kind, total having sum(n) > ? * total order by record_kind
"""
_STRAYS = """
    select format('{}, row {} ({})', file_name, line_number, record_date)
    from marts.fct_exclusions where reason = 'stray_date' order by file_name, line_number
"""


def note_uncounted() -> None:
    with reading() as connection:
        kinds = connection.execute(_REASONS, [_NOTABLE_SHARE]).fetchall()
        strays = [place for (place,) in connection.execute(_STRAYS).fetchall()]
    for kind, count, total, reasons in kinds:
        note(
            f"{count:,} of {total:,} {kind} rows ({count / total:.0%}) do not count: {reasons}. "
            "marts.fct_exclusions lists them.",
            "yellow",
        )
    if strays:
        rest = len(strays) - _NAMED_ROW_COUNT
        more = f"; and {rest:,} more in marts.fct_exclusions" if rest > 0 else ""
        note(
            "Left out, as dated far from all the other rows of their source: "
            f"{'; '.join(strays[:_NAMED_ROW_COUNT])}{more}. If a late date is right, load again "
            "with --complete-until.",
            "yellow",
        )
