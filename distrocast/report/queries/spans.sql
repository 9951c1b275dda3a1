-- The days for which a package's bugs, and its work, are known.
create temp table known_spans as
select distinct package, subject, since_date, until_date
from intermediate.int_scopes as scopes
inner join reports.rpt_packages as packages using (package)
where
    since_date < until_date
    and (subject != 'bugs' or scopes.bug_signal = packages.bug_signal)
