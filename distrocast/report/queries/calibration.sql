-- Packages with a like forecast, over all tests: the mean forecast and the mean outcome.
select
    round(weighted_avg(predicted, cases), 4) as predicted,
    round(weighted_avg(observed, cases), 4) as observed,
    sum(cases)::integer as cases
from ml.calibration
where task = ? and cases > 0
group by band_start
order by band_start
