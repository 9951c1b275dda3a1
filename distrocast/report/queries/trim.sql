-- Keeps the packages that stand highest on either list.
delete from wanted_packages
where package in (
    select package
    from wanted_packages
    left join reports.rpt_attention as attention using (package)
    left join reports.rpt_bug_forecast as bugs using (package)
    order by least(attention.rank, bugs.rank), package
    offset ?
)
