select comparisons.* from ml.comparisons
left join marts.dim_releases using (release)
where task = ? and model in ('default', 'attention') and isfinite(low) and isfinite(high)
-- The tests over all releases, or those of each in a backtest that has none.
qualify release = '(all)' or not bool_or(release = '(all)') over ()
order by metric, model, baseline, release_index, release
