select comparisons.* from ml.comparisons
left join marts.dim_releases using (release)
where task = ? and model in ('default', 'attention') and isfinite(low) and isfinite(high)
order by metric, model, baseline, release_index, release
